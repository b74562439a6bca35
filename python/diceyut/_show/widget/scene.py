"""Everything that the explorer shows of one position, in words and SVG, ready for the browser to
put in place.
"""

from typing import Any

from ..._native import Game, Move
from ..picture.stage import Stage
from ..text import whereabouts
from .figures import Figures, amount, figures_of, loss_in_words
from .referee import Referee
from .tree import Tree

_HELP = (
    "Click a piece or its marked square, or press its letter. The arrow keys go back and forth,"
    " Space plays the best move, and ? shows the losses."
)


def describe(referee: Referee, stage: Stage, tree: Tree, shows_losses: bool) -> dict[str, Any]:
    game = referee.position(tree.order)
    listed = figures_of(referee, tree.line)
    played = listed[: tree.turn]
    notes = _notes(referee, tree.order) if shows_losses else {}
    return {
        "order": tree.order,
        "roll": None if game.is_over else game.dice[tree.turn],
        "status": _status(referee, game, played),
        "remarks": _remarks(referee, game, played, stage.names),
        "overlay": stage.overlay(game, notes),
        "choices": _choices(game, notes, stage.names),
        "showsLosses": shows_losses,
        "table": _table(referee, tree.line, listed, stage.names),
        "lines": [_line(referee, tree, index) for index in range(len(tree.lines))],
    }


def _notes(referee: Referee, order: str) -> dict[str, str]:
    """What the verdict on each legal move would be."""
    notes = {}
    for piece in referee.losses(order):
        turn = figures_of(referee, order + piece)[-1]
        notes[piece] = f"loses {loss_in_words(turn)}" if turn.better else "best"
    return notes


def _path(move: Move, names: dict[str, str]) -> str:
    return f"{names[move.source]} → {names[move.target]}"


def _status(referee: Referee, game: Game, played: list[Figures]) -> str:
    best = amount(referee.best)
    if game.is_over and referee.foresight:
        return f"Score {game.score} of a possible {best}. The game is over."
    if game.is_over:
        luck = round(sum(turn.luck for turn in played), 2)
        loss = sum(turn.loss for turn in played if turn.better)
        sign = "−" if luck < 0 else "+"
        return (
            f"Score {game.score} = {best} expected {sign} {abs(luck):.2f} luck"
            f" − {amount(loss)} loss. The game is over."
        )
    outlook = amount(played[-1].outlook) if played else best
    now = f"Turn {len(game.order) + 1}: the roll is {game.dice[len(game.order)]}."
    if not referee.foresight:
        return f"Score {game.score}. Expected before this roll: {outlook}. {now}"
    if outlook != best:
        outlook += f" of {best}"
    return f"Score {game.score}. Best still possible: {outlook}. {now}"


def _remarks(
    referee: Referee, game: Game, played: list[Figures], names: dict[str, str]
) -> list[str]:
    if not played:
        return [] if game.is_over else [_HELP]
    move = game.moves[-1]
    last = played[-1]
    verdict = f"Turn {move.turn}: {move.piece}, {_path(move, names)}, "
    if last.better:
        instead = game.at(move.turn - 1).move(last.better).moves[-1]
        verdict += f"lost {loss_in_words(last)}. {last.better} was better: {_path(instead, names)}."
    else:
        verdict += "lost nothing."
    if not referee.foresight:
        verdict += f" The roll of {move.roll} had a luck of {last.luck:+z.2f}."
    return [verdict, _summary(played)] if game.is_over else [verdict]


def _summary(played: list[Figures]) -> str:
    slips = [
        f"turn {number} ({loss_in_words(turn)})"
        for number, turn in enumerate(played, 1)
        if turn.better
    ]
    return f"Points were lost on {', '.join(slips)}." if slips else "Every move was the best."


def _choices(game: Game, notes: dict[str, str], names: dict[str, str]) -> list[dict[str, Any]]:
    """One for every piece, legal or not, so that no button ever moves."""
    legal = {move.piece: move for move in game.legal_moves}
    choices = []
    for piece, square in game.positions.items():
        if move := legal.get(piece):
            words = _path(move, names)
            worth = f" ({move.points:+}, {notes[piece]})" if notes else f" ({move.points:+})"
        else:
            words = whereabouts(names[square])
            worth = "" if game.is_over or square == "finish" else " (blocked)"
        choices.append({"words": f"{piece}: {words}", "worth": worth, "isLegal": piece in legal})
    return choices


def _table(
    referee: Referee, line: str, listed: list[Figures], names: dict[str, str]
) -> list[dict[str, str]]:
    """A row for the start and for each turn, from its columns to their text."""
    game = referee.position(line)
    rows = [{"move": "start"}]
    rows += [{"turn": str(turn), "roll": "?"} for turn in range(1, len(referee.dice) + 1)]
    for row, roll in zip(rows[1:], game.dice, strict=False):
        row["roll"] = str(roll)
    for move, turn in zip(game.moves, listed, strict=True):
        rows[move.turn] |= {
            "piece": move.piece,
            "move": _path(move, names),
            "total": str(move.total),
            "luck": f"{turn.luck:+z.2f}",
            "loss": loss_in_words(turn),
            "better": turn.better or "",
        }
    return rows


def _line(referee: Referee, tree: Tree, index: int) -> dict[str, Any]:
    """Its words begin where it leaves an earlier line, so the browser may cut off their end."""
    line = tree.lines[index]
    words = line
    if index > 0:
        fork = tree.fork(index)
        words = f"leaves {fork.parent + 1} at turn {fork.shared + 1}: {line[fork.shared :]}"
    return {
        "order": line,
        "words": f"{index + 1}. {words}",
        "worth": f" ({referee.position(line).score})",
        "isCurrent": index == tree.current,
    }
