"""Everything that the explorer shows of one position, in words and SVG, ready for the browser to
put in place.
"""

from typing import Any

from ..._native import Game, Move
from ..picture.stage import Stage
from ..text import whereabouts
from .referee import Judgement, Referee
from .tree import Tree

_HELP = (
    "Click a piece or its marked square, or press its letter.",
    "The arrow keys go back and forth, Space plays the best move, and ? shows the losses.",
)


def describe(referee: Referee, stage: Stage, tree: Tree, shows_losses: bool) -> dict[str, Any]:
    game, judgements = referee.position(tree.order), referee.judge(tree.line)
    losses = referee.losses(tree.order) if shows_losses else {}
    notes = {piece: f"loses {_amount(loss)}" if loss else "best" for piece, loss in losses.items()}
    return {
        "order": tree.order,
        "roll": None if game.is_over else game.dice[tree.turn],
        "status": _status(referee, game, judgements[: tree.turn]),
        "remarks": _remarks(referee, game, judgements[: tree.turn], stage.names),
        "overlay": stage.overlay(game, notes),
        "choices": _choices(game, notes, stage.names),
        "showsLosses": shows_losses,
        "table": _table(referee, tree.line, judgements, stage.names),
        "lines": [_line(referee, line, tree) for line in tree.lines]
        if tree.lines != (tree.line,)
        else [],
    }


def _amount(value: float) -> str:
    if isinstance(value, int):
        return str(value)
    return "<0.01" if 0 < value < 0.005 else f"{value:z.2f}"


def _path(move: Move, names: dict[str, str]) -> str:
    return f"{names[move.source]} → {names[move.target]}"


def _status(referee: Referee, game: Game, judgements: list[Judgement]) -> str:
    best, outlook = (
        _amount(referee.best),
        _amount(judgements[-1].outlook if judgements else referee.best),
    )
    if game.is_over and referee.foresight:
        return f"Score {game.score} of a possible {best}. The game is over."
    if game.is_over:
        luck, loss = sum(turn.luck for turn in judgements), sum(turn.loss for turn in judgements)
        luck_term = f"{'−' if round(luck, 2) < 0 else '+'} {abs(luck):.2f} luck"
        return (
            f"Score {game.score} = {best} expected {luck_term} − {_amount(loss)} loss. The game is"
            " over."
        )
    now = f"Turn {len(game.order) + 1}: the roll is {game.dice[len(game.order)]}."
    if referee.foresight:
        return (
            f"Score {game.score}. Best still possible:"
            f" {outlook}{f' of {best}' if outlook != best else ''}. {now}"
        )
    return f"Score {game.score}. Expected before this roll: {outlook}. {now}"


def _remarks(
    referee: Referee, game: Game, judgements: list[Judgement], names: dict[str, str]
) -> list[str]:
    if not judgements:
        return [] if game.is_over else list(_HELP)
    move, (luck, loss, better, _) = game.moves[-1], judgements[-1]
    verdict = "lost nothing."
    if better:
        instead = game.at(move.turn - 1).move(better).moves[-1]
        verdict = f"lost {_amount(loss)}. {better} was better: {_path(instead, names)}."
    fortune = "" if referee.foresight else f" The roll of {move.roll} had a luck of {luck:+z.2f}."
    remarks = [f"Turn {move.turn}: {move.piece}, {_path(move, names)}, {verdict}{fortune}"]
    if game.is_over:
        slips = [
            f"turn {turn} ({_amount(judged.loss)})"
            for turn, judged in enumerate(judgements, 1)
            if judged.loss
        ]
        remarks.append(
            f"Points were lost on {', '.join(slips)}." if slips else "Every move was the best."
        )
    return remarks


def _choices(game: Game, notes: dict[str, str], names: dict[str, str]) -> list[dict[str, Any]]:
    """One for every piece, legal or not, so that no button ever moves."""
    legal = {move.piece: move for move in game.legal_moves}
    choices = []
    for piece, square in game.positions.items():
        if move := legal.get(piece):
            words, worth = (
                _path(move, names),
                f" ({move.points:+}{f', {notes[piece]}' if notes else ''})",
            )
        else:
            words, worth = (
                whereabouts(names[square]),
                "" if game.is_over or square == "finish" else " (blocked)",
            )
        choices.append({"words": f"{piece}: {words}", "worth": worth, "isLegal": piece in legal})
    return choices


def _table(
    referee: Referee, line: str, judgements: list[Judgement], names: dict[str, str]
) -> list[dict[str, str]]:
    """A row for the start and for each turn, from its columns to their text."""
    game = referee.position(line)
    rows = [{"move": "start"}]
    rows += [{"turn": str(turn), "roll": "?"} for turn in range(1, len(referee.dice) + 1)]
    for row, roll in zip(rows[1:], game.dice, strict=False):
        row["roll"] = str(roll)
    for move, (luck, loss, better, _) in zip(game.moves, judgements, strict=True):
        played = {"piece": move.piece, "move": _path(move, names), "total": str(move.total)}
        rows[move.turn] |= played | {
            "luck": f"{luck:+z.2f}",
            "loss": _amount(loss),
            "better": better or "",
        }
    return rows


def _line(referee: Referee, line: str, tree: Tree) -> dict[str, Any]:
    game = referee.position(line)
    words = f"{line if len(line) <= 12 else f'…{line[-10:]}'}: {game.score}"
    return {"order": line, "words": words, "isListed": line == tree.line}
