"""The text of a game's picture: the score, the moves, where each piece is, and the rolls left."""

import math
from typing import NamedTuple

from ..._native import Game, Move
from ..text import describe_location, describe_unplayed_rolls
from .badges import BADGE_SIZE, badge_radius
from .geometry import Box
from .layout import Node
from .shapes import LINE_HEIGHT, PIECE_COLOURS, TEXT_SIZE, draw_badge, draw_notes
from .svg import INK, MUTED, PAGE_WIDTH, RULE, Drawing, element, joined, label, text_width


class _MoveCells(NamedTuple):
    """A row of the table of moves."""

    turn: str
    roll: str
    piece: str
    move: str
    points: str
    total: str


_HEADER = _MoveCells("turn", "roll", "", "move", "points", "total")
_COLUMN_GAP = 10
_ALL_COLUMN_GAPS = _COLUMN_GAP * (len(_HEADER) - 1)
# Between the board and the panel, and between two lists that stand side by side.
_GUTTER = 28.0

_MAX_ROWS_BESIDE = 44
# The moves are split into only as many sections as are needed to reach this number of rows each.
_TARGET_ROWS_PER_SECTION = 5

_SCORE_SIZE = 18
# The lines that the score and the header take.
_LINES_ABOVE_MOVES = 3
_NOTES_GAP = 8

# A dot is the badge that holds only a piece's letter.
_DOT_RADIUS = badge_radius(BADGE_SIZE)
_DOT_WIDTH = 2 * _DOT_RADIUS
_INDENT_AFTER_DOT = 22


def draw_panel(game: Game, nodes: dict[str, Node], board: Box) -> Drawing:
    """The panel of `game`, beside the `board` if the page has room for both.

    Otherwise it goes below, with the moves in sections side by side.
    """
    rows = [_move_cells(move, nodes) for move in game.moves]
    widths = _column_widths(rows)
    pitch = sum(widths) + _ALL_COLUMN_GAPS + _GUTTER
    if board.width + pitch <= PAGE_WIDTH and len(rows) <= _MAX_ROWS_BESIDE:
        left = board.right + _GUTTER
        top = board.top
        sections = 1
    else:
        left = board.left
        top = board.bottom + LINE_HEIGHT
        sections_wanted = max(1, math.ceil(len(rows) / _TARGET_ROWS_PER_SECTION))
        sections = min(sections_wanted, _lists_that_fit(PAGE_WIDTH, pitch))
    room = sections * pitch - _GUTTER
    rows_per_section = math.ceil(len(rows) / sections)

    parts = [_score(game, left, top)]
    header_y = top + (_LINES_ABOVE_MOVES - 1) * LINE_HEIGHT
    for section in range(sections):
        first = section * rows_per_section
        section_rows = rows[first : first + rows_per_section]
        parts += _table(section_rows, widths, left + section * pitch, header_y)
    bottom = top + (rows_per_section + _LINES_ABOVE_MOVES) * LINE_HEIGHT
    moves = Drawing(parts, Box(left, top, left + room, bottom))

    pieces = _pieces(game, nodes, left, bottom, room)
    notes = draw_notes(_notes(game), left, pieces.box.bottom + _NOTES_GAP, room, MUTED)
    return joined(moves, pieces, notes)


def _lists_that_fit(room: float, pitch: float) -> int:
    """The number of lists that fit across `room`, at least 1. `pitch` is a list plus a gutter."""
    return max(1, int((room + _GUTTER) / pitch))


def _score(game: Game, left: float, top: float) -> str:
    text = f"Score {game.score}"
    if not game.is_over:
        text += " so far"
    return label(text, left, top + LINE_HEIGHT / 2, _SCORE_SIZE, anchor="start", bold=True)


def _move_cells(move: Move, nodes: dict[str, Node]) -> _MoveCells:
    return _MoveCells(
        turn=str(move.turn),
        roll=str(move.roll),
        piece=move.piece,
        move=f"{nodes[move.source].name} → {nodes[move.target].name}",
        points=f"{move.points:+}",
        total=str(move.total),
    )


def _column_widths(rows: list[_MoveCells]) -> list[float]:
    widths = []
    for column in zip(_HEADER, *rows, strict=True):
        widest = max(text_width(cell, TEXT_SIZE) for cell in column)
        widths.append(max(_DOT_WIDTH, widest))
    return widths


def _table(rows: list[_MoveCells], widths: list[float], left: float, header_y: float) -> list[str]:
    right = left + sum(widths) + _ALL_COLUMN_GAPS
    rule_y = header_y + LINE_HEIGHT / 2
    parts = [element("line", x1=left, y1=rule_y, x2=right, y2=rule_y, stroke=RULE)]
    parts += _row(_HEADER, widths, left, header_y, MUTED)
    for number, row in enumerate(rows, 1):
        parts += _row(row, widths, left, header_y + number * LINE_HEIGHT, INK)
    return parts


def _row(row: _MoveCells, widths: list[float], left: float, y: float, ink: str) -> list[str]:
    parts = []
    x = left
    for column, cell, width in zip(row._fields, row, widths, strict=True):
        if column == "move":
            parts.append(label(cell, x, y, TEXT_SIZE, anchor="start", fill=ink))
        elif column == "piece":
            if row is not _HEADER:
                parts.append(_dot(cell, x, y))
        else:
            parts.append(label(cell, x + width, y, TEXT_SIZE, anchor="end", fill=ink))
        x += width + _COLUMN_GAP
    return parts


def _pieces(game: Game, nodes: dict[str, Node], left: float, top: float, room: float) -> Drawing:
    """Where each piece is, in as many columns as fit in a width of `room`."""
    places = {
        piece: describe_location(nodes[square].name) for piece, square in game.positions.items()
    }
    widest = max(text_width(text, TEXT_SIZE) for text in places.values())
    pitch = widest + _INDENT_AFTER_DOT + _GUTTER
    columns = _lists_that_fit(room, pitch)
    parts = []
    for index, (piece, text) in enumerate(places.items()):
        row, column = divmod(index, columns)
        x = left + column * pitch
        y = top + (row + 0.5) * LINE_HEIGHT
        place = label(text, x + _INDENT_AFTER_DOT, y, TEXT_SIZE, anchor="start")
        parts.append(_dot(piece, x, y) + place)
    right = left + columns * pitch - _GUTTER
    bottom = top + math.ceil(len(places) / columns) * LINE_HEIGHT
    return Drawing(parts, Box(left, top, right, bottom))


def _notes(game: Game) -> list[str]:
    notes = [describe_unplayed_rolls(game)]
    if game.order:
        piece = game.order[0]
        notes.append(f"On the board, {piece}1 marks where piece {piece} ended turn 1.")
    return notes


def _dot(piece: str, left: float, y: float) -> str:
    box = Box(left, y - _DOT_RADIUS, left + _DOT_WIDTH, y + _DOT_RADIUS)
    return draw_badge(piece, box, PIECE_COLOURS[piece])
