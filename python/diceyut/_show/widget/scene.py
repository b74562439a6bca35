"""A scene: the text and SVG that the browser displays for one position of the explorer."""

from typing import Any

from ..._native import Game, Move
from ..picture.stage import Stage
from ..text import describe_location, spaced
from .evaluator import Evaluator
from .rounding import RoundedTurn, format_loss, format_points, rounded_turns
from .tree import Tree

_HELP = (
    "Click a piece or its marked square, or press its letter. The arrow keys go back and forth,"
    " Space plays the best move, and ? shows the losses."
)


def build_scene(
    evaluator: Evaluator, stage: Stage, tree: Tree, shows_losses: bool
) -> dict[str, Any]:
    game = evaluator.position(tree.order)
    turns = rounded_turns(evaluator, tree.line)
    played = turns[: tree.turn]
    notes = _notes(evaluator, tree.order) if shows_losses else {}
    return {
        "order": tree.order,
        "roll": None if game.is_over else game.dice[tree.turn],
        "coming": _coming(game),
        "status": _status(evaluator, game, played),
        "remarks": _remarks(evaluator, game, played, stage.names),
        "overlay": stage.overlay(game, notes),
        "choices": _choices(game, notes, stage.names),
        "showsLosses": shows_losses,
        "table": _table(evaluator, tree.line, turns, stage.names),
        "lines": [_line(evaluator, tree, index) for index in range(len(tree.lines))],
    }


def _coming(game: Game) -> str:
    """The known rolls after the current one, such as "then 2 3", or ""."""
    rolls = game.dice[len(game.order) + 1 :]
    if game.is_over or not rolls:
        return ""
    return f"then {spaced(rolls)}"


def _notes(evaluator: Evaluator, order: str) -> dict[str, str]:
    """A note on each legal move, by piece: "best", or its loss, such as "loses 2"."""
    notes = {}
    for piece in evaluator.legal_moves(order):
        turn = rounded_turns(evaluator, order + piece)[-1]
        notes[piece] = f"loses {format_loss(turn)}" if turn.better else "best"
    return notes


def _path(move: Move, names: dict[str, str]) -> str:
    return f"{names[move.source]} → {names[move.target]}"


def _status(evaluator: Evaluator, game: Game, played: list[RoundedTurn]) -> str:
    if game.is_over:
        return f"{_result(evaluator, game, played)}. The game is over."
    turn = len(game.order)
    return (
        f"Score {game.score}. {_projection(evaluator, played)}."
        f" Turn {turn + 1}: the roll is {game.dice[turn]}."
    )


def _result(evaluator: Evaluator, game: Game, played: list[RoundedTurn]) -> str:
    best = format_points(evaluator.best)
    if evaluator.foresight:
        return f"Score {game.score} of a possible {best}"
    luck = round(sum(turn.luck for turn in played), 2)
    sign = "−" if luck < 0 else "+"
    loss = _total_loss(played)
    return f"Score {game.score} = {best} expected {sign} {abs(luck):.2f} luck − {loss} loss"


def _total_loss(played: list[RoundedTurn]) -> str:
    if not any(turn.better for turn in played):
        return "0"
    return format_points(sum(turn.loss for turn in played))


def _projection(evaluator: Evaluator, played: list[RoundedTurn]) -> str:
    best = format_points(evaluator.best)
    projected = format_points(played[-1].projected) if played else best
    if not evaluator.foresight:
        return f"Expected before this roll: {projected}"
    if projected == best:
        return f"Best still possible: {best}"
    return f"Best still possible: {projected} of {best}"


def _remarks(
    evaluator: Evaluator, game: Game, played: list[RoundedTurn], names: dict[str, str]
) -> list[str]:
    if not played:
        return [] if game.is_over else [_HELP]
    move = game.moves[-1]
    last = played[-1]
    verdict = f"Turn {move.turn}: {move.piece}, {_path(move, names)}, "
    if last.better:
        instead = game.at(move.turn - 1).move(last.better).moves[-1]
        verdict += f"lost {format_loss(last)}. {last.better} was better: {_path(instead, names)}."
    else:
        verdict += "lost nothing."
    if not evaluator.foresight:
        verdict += f" The roll of {move.roll} had a luck of {last.luck:+z.2f}."
    if game.is_over:
        return [verdict, _summary(played)]
    return [verdict]


def _summary(played: list[RoundedTurn]) -> str:
    losses = [
        f"turn {number} ({format_loss(turn)})"
        for number, turn in enumerate(played, 1)
        if turn.better
    ]
    if not losses:
        return "Every move was the best."
    return f"Points were lost on {', '.join(losses)}."


def _choices(game: Game, notes: dict[str, str], names: dict[str, str]) -> list[dict[str, Any]]:
    """A button for every piece, whether or not it can move, so that the layout never shifts."""
    legal = {move.piece: move for move in game.legal_moves}
    choices = []
    for piece, square in game.positions.items():
        if piece in legal:
            label = _path(legal[piece], names)
            suffix = _points_suffix(legal[piece], notes)
        else:
            label = describe_location(names[square])
            is_blocked = not game.is_over and square != "finish"
            suffix = " (blocked)" if is_blocked else ""
        choices.append({"label": f"{piece}: {label}", "suffix": suffix, "isLegal": piece in legal})
    return choices


def _points_suffix(move: Move, notes: dict[str, str]) -> str:
    if move.piece in notes:
        return f" ({move.points:+}, {notes[move.piece]})"
    return f" ({move.points:+})"


def _table(
    evaluator: Evaluator, line: str, turns: list[RoundedTurn], names: dict[str, str]
) -> list[dict[str, str]]:
    """A row for the start and for each turn, as a dict from column name to text."""
    game = evaluator.position(line)
    rows = [{"move": "start"}]
    rows += [{"turn": str(turn), "roll": "?"} for turn in range(1, len(evaluator.dice) + 1)]
    for number, roll in enumerate(game.dice, 1):
        rows[number]["roll"] = str(roll)
    for move, turn in zip(game.moves, turns, strict=True):
        rows[move.turn] |= {
            "piece": move.piece,
            "move": _path(move, names),
            "total": str(move.total),
            "luck": f"{turn.luck:+z.2f}",
            "loss": format_loss(turn),
            "better": turn.better or "",
        }
    return rows


def _line(evaluator: Evaluator, tree: Tree, index: int) -> dict[str, Any]:
    """The button for the line at `index`.

    Its label starts with where it leaves an earlier line, since the browser may cut off the end.
    """
    line = tree.lines[index]
    label = line
    if index > 0:
        fork = tree.fork(index)
        label = f"leaves {fork.parent + 1} at turn {fork.shared + 1}: {line[fork.shared :]}"
    return {
        "order": line,
        "label": f"{index + 1}. {label}",
        "suffix": f" ({evaluator.position(line).score})",
        "isCurrent": index == tree.current,
    }
