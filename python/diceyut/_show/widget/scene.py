"""All that the explorer shows of one position, as words and SVG for the browser to put in place."""

from typing import Any

from ..._native import Game, Move
from ..picture.stage import Stage
from ..text import spaced, whereabouts
from .figures import Figures, amount, figures_of, loss_in_words
from .referee import Referee
from .tree import Tree

_HELP = (
    "Click a piece or its marked square, or press its letter. The arrow keys go back and forth,"
    " Space plays the best move, and ? shows the losses."
)


def describe(referee: Referee, stage: Stage, tree: Tree, shows_losses: bool) -> dict[str, Any]:
    game = referee.position(tree.order)
    figures = figures_of(referee, tree.line)
    played = figures[: tree.turn]
    notes = _notes(referee, tree.order) if shows_losses else {}
    return {
        "order": tree.order,
        "roll": None if game.is_over else game.dice[tree.turn],
        "coming": _coming(game),
        "status": _status(referee, game, played),
        "remarks": _remarks(referee, game, played, stage.names),
        "overlay": stage.overlay(game, notes),
        "choices": _choices(game, notes, stage.names),
        "showsLosses": shows_losses,
        "table": _table(referee, tree.line, figures, stage.names),
        "lines": [_line(referee, tree, index) for index in range(len(tree.lines))],
    }


def _coming(game: Game) -> str:
    """The known rolls after this one."""
    rolls = game.dice[len(game.order) + 1 :]
    if game.is_over or not rolls:
        return ""
    return f"then {spaced(rolls)}"


def _notes(referee: Referee, order: str) -> dict[str, str]:
    """What the verdict on each legal move would be."""
    notes = {}
    for piece in referee.legal_moves(order):
        turn = figures_of(referee, order + piece)[-1]
        notes[piece] = f"loses {loss_in_words(turn)}" if turn.better else "best"
    return notes


def _path(move: Move, names: dict[str, str]) -> str:
    return f"{names[move.source]} → {names[move.target]}"


def _status(referee: Referee, game: Game, played: list[Figures]) -> str:
    if game.is_over:
        return f"{_result(referee, game, played)}. The game is over."
    turn = len(game.order)
    return (
        f"Score {game.score}. {_outlook(referee, played)}."
        f" Turn {turn + 1}: the roll is {game.dice[turn]}."
    )


def _result(referee: Referee, game: Game, played: list[Figures]) -> str:
    best = amount(referee.best)
    if referee.foresight:
        return f"Score {game.score} of a possible {best}"
    luck = round(sum(turn.luck for turn in played), 2)
    sign = "−" if luck < 0 else "+"
    loss = _total_loss(played)
    return f"Score {game.score} = {best} expected {sign} {abs(luck):.2f} luck − {loss} loss"


def _total_loss(played: list[Figures]) -> str:
    if not any(turn.better for turn in played):
        return "0"
    return amount(sum(turn.loss for turn in played))


def _outlook(referee: Referee, played: list[Figures]) -> str:
    best = amount(referee.best)
    outlook = amount(played[-1].outlook) if played else best
    if not referee.foresight:
        return f"Expected before this roll: {outlook}"
    if outlook == best:
        return f"Best still possible: {best}"
    return f"Best still possible: {outlook} of {best}"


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
    if game.is_over:
        return [verdict, _summary(played)]
    return [verdict]


def _summary(played: list[Figures]) -> str:
    losses = [
        f"turn {number} ({loss_in_words(turn)})"
        for number, turn in enumerate(played, 1)
        if turn.better
    ]
    if not losses:
        return "Every move was the best."
    return f"Points were lost on {', '.join(losses)}."


def _choices(game: Game, notes: dict[str, str], names: dict[str, str]) -> list[dict[str, Any]]:
    """One for every piece, legal or not, so that no button ever moves."""
    legal = {move.piece: move for move in game.legal_moves}
    choices = []
    for piece, square in game.positions.items():
        if piece in legal:
            words = _path(legal[piece], names)
            worth = _worth(legal[piece], notes)
        else:
            words = whereabouts(names[square])
            is_blocked = not game.is_over and square != "finish"
            worth = " (blocked)" if is_blocked else ""
        choices.append({"words": f"{piece}: {words}", "worth": worth, "isLegal": piece in legal})
    return choices


def _worth(move: Move, notes: dict[str, str]) -> str:
    if move.piece in notes:
        return f" ({move.points:+}, {notes[move.piece]})"
    return f" ({move.points:+})"


def _table(
    referee: Referee, line: str, figures: list[Figures], names: dict[str, str]
) -> list[dict[str, str]]:
    """A row for the start and for each turn, from its columns to their text."""
    game = referee.position(line)
    rows = [{"move": "start"}]
    rows += [{"turn": str(turn), "roll": "?"} for turn in range(1, len(referee.dice) + 1)]
    for number, roll in enumerate(game.dice, 1):
        rows[number]["roll"] = str(roll)
    for move, turn in zip(game.moves, figures, strict=True):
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
