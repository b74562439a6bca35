"""The explorer's board: a fixed backdrop, and over it the pieces and their legal moves."""

from itertools import product

from ..._native import Board, Game, Move
from .arrows import route_arrows
from .badges import LEFT, Badge, badge_radius, place_badges
from .geometry import Box, box_at, enclosing
from .layout import ENDS, Node, lay_out
from .shapes import PIECE_COLOURS, RING_WIDTH, draw_arrow, draw_badge, draw_square, extent, with_key
from .svg import MUTED, Drawing, document, element, pill

# Squares are closer and text is larger than in a still picture, so that the classic board can
# shrink into a small window and keep all its text at 9 px or more.
_GAP = 12.0
_TEXT_SIZE = 12.0
MIN_SCALE = 9 / _TEXT_SIZE

_MARGIN = 3
_ROOM_FOR_RINGS = 4
# A small board gets room around it for the tags.
_MIN_WIDTH = 480.0
_MIN_HEIGHT = 320.0

_TOKEN_SIZE = 16.0
_TOKEN_RADIUS = badge_radius(_TOKEN_SIZE)
# On a square a token covers the points, which no other piece can score now, but not the name.
_TOKEN_RISE = 8


class Stage:
    """Draws the explorer's board: a token per piece, and a ring and a tag where each move lands.

    In the SVG, `data-piece` names the piece that a click moves, and `data-token` identifies a token
    for animation.
    """

    def __init__(self, board: Board, pieces: list[str]) -> None:
        nodes = lay_out(board, _GAP, _TEXT_SIZE)
        arrows = route_arrows(board, nodes)
        self._nodes = nodes
        self._arrows = arrows
        self.names = {name: node.name for name, node in nodes.items()}

        # Each piece has its own slot at start and at finish, so that none shifts when another
        # leaves.
        slots = [Badge(end, piece) for end, piece in product(ENDS, pieces)]
        boxes = place_badges(slots, nodes, arrows, size=_TOKEN_SIZE, bearing=LEFT)
        self._slots = dict(zip(slots, boxes, strict=True))
        board_box = extent(nodes, arrows).grown(_ROOM_FOR_RINGS)
        self._frame = _frame_around(enclosing([board_box, *boxes]))

        parts = [draw_arrow(arrow) for arrow in arrows]
        for square in board.squares:
            parts.append(draw_square(square, nodes[square.name], name_size=_TEXT_SIZE))
        drawing = with_key(Drawing(parts, self._frame), board)
        self.backdrop = document("Dice Yut board", drawing, margin=_MARGIN)

    def overlay(self, game: Game, notes: dict[str, str]) -> str:
        """The SVG elements of one position. A piece's tag carries its note, if it has one."""
        moves = _distinct_moves(game)
        positions = game.positions
        tokens = [self._token(piece, square) for piece, square in positions.items()]
        return "".join(self._landings(moves) + self._tags(moves, notes, positions) + tokens)

    def _landings(self, moves: list[Move]) -> list[str]:
        """A ring for each target, with the letters of all the pieces that can land there."""
        pieces_to: dict[str, str] = {}
        for move in moves:
            pieces_to[move.target] = pieces_to.get(move.target, "") + move.piece
        rings = []
        for target, pieces in pieces_to.items():
            node = self._nodes[target]
            colour = PIECE_COLOURS[pieces[0]] if len(pieces) == 1 else MUTED
            rings.append(
                _ring(node, colour, stroke_dasharray="6 4", data_piece=pieces, data_landing=pieces)
            )
        return rings

    def _tags(
        self, moves: list[Move], notes: dict[str, str], positions: dict[str, str]
    ) -> list[str]:
        badges = []
        for move in moves:
            text = move.piece
            if move.piece in notes:
                text += f" {notes[move.piece]}"
            badges.append(Badge(move.target, text))
        slots = [self._slot(piece, square) for piece, square in positions.items() if square in ENDS]
        boxes = place_badges(
            badges, self._nodes, self._arrows, size=_TEXT_SIZE, taken=slots, frame=self._frame
        )
        tags = []
        for move, badge, box in zip(moves, badges, boxes, strict=True):
            colour = PIECE_COLOURS[move.piece]
            tag = draw_badge(badge.text, box, colour, is_filled=False, size=_TEXT_SIZE)
            tags.append(element("g", tag, data_piece=move.piece))
        return tags

    def _token(self, piece: str, square: str) -> str:
        colour = PIECE_COLOURS[piece]
        if square in ENDS:
            box = self._slot(piece, square)
            ring = ""
        else:
            node = self._nodes[square]
            box = box_at(node.centre - complex(0, _TOKEN_RISE), _TOKEN_RADIUS, _TOKEN_RADIUS)
            ring = _ring(node, colour)
        token = element("g", draw_badge(piece, box, colour, size=_TOKEN_SIZE), data_token=piece)
        return element("g", ring + token, data_piece=piece)

    def _slot(self, piece: str, end: str) -> Box:
        return self._slots[Badge(end, piece)]


def _frame_around(box: Box) -> Box:
    """`box`, grown evenly to the minimum width and height."""
    wider = max(0, _MIN_WIDTH - box.width) / 2
    taller = max(0, _MIN_HEIGHT - box.height) / 2
    return Box(box.left - wider, box.top - taller, box.right + wider, box.bottom + taller)


def _distinct_moves(game: Game) -> list[Move]:
    """One legal move per source square: the first piece on start represents all those there."""
    move_from: dict[str, Move] = {}
    for move in game.legal_moves:
        if move.source not in move_from:
            move_from[move.source] = move
    return list(move_from.values())


def _ring(node: Node, colour: str, **attributes: str) -> str:
    return pill(
        node.box(margin=1),
        fill=colour,
        fill_opacity="0.15",
        stroke=colour,
        stroke_width=RING_WIDTH,
        **attributes,
    )
