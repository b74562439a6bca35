"""The explorer's board: a backdrop that never changes, and over it the pieces and their legal
moves.
"""

from ..._native import Board, Game, Move
from .arrows import route_arrows
from .badges import place_badges
from .layout import Node, lay_out
from .shapes import COLOURS, draw_arrow, draw_badge, draw_square, extent, with_key
from .svg import MUTED, Drawing, around, document, element, pill

_TOKEN_SIZE = 16.0
_TOKEN_RADIUS = 0.75 * _TOKEN_SIZE
_LEAST_WIDTH, _LEAST_HEIGHT = 480.0, 320.0
# Squares are closer and text is larger than in a still picture, so that the classic board can
# shrink into a small window and keep all its text at 9 px or more.
_GAP = 12.0
_TEXT_SIZE = 12.0
LEAST_SCALE = 9 / _TEXT_SIZE


class Stage:
    """In what `overlay` draws, `data-piece` says what a click moves, and `data-token` lets a piece
    be followed.
    """

    def __init__(self, board: Board, pieces: list[str]) -> None:
        self._nodes = nodes = lay_out(board, _GAP, _TEXT_SIZE)
        self._arrows = arrows = route_arrows(board, nodes)
        self.names = {name: node.name for name, node in nodes.items()}
        # Each piece has a seat of its own at start and at finish, so that none shifts when another
        # leaves.
        seats = [(end, piece) for end in ("start", "finish") for piece in pieces]
        boxes = place_badges(seats, nodes, arrows, size=_TOKEN_SIZE, bearing=180)
        self._seats = dict(zip(seats, boxes, strict=True))
        left, top, right, bottom = around([around([extent(nodes, arrows)], 4), *boxes])
        # A small board gets room around it for the tags.
        wider = max(0, _LEAST_WIDTH - right + left) / 2
        taller = max(0, _LEAST_HEIGHT - bottom + top) / 2
        self._frame = left - wider, top - taller, right + wider, bottom + taller
        parts = [draw_arrow(arrow) for arrow in arrows]
        parts += [
            draw_square(square, nodes[square.name], name_size=_TEXT_SIZE)
            for square in board.squares
        ]
        drawing = with_key(Drawing(parts, self._frame), board)
        self.backdrop = document("Dice Yut board", drawing, margin=3)

    def overlay(self, game: Game, notes: dict[str, str]) -> str:
        """SVG elements.

        A ring and a tag mark where each move lands; the tag carries its piece's note.
        """
        # Waiting pieces all make the same move, so the first stands for them.
        moves = list({move.source: move for move in reversed(game.legal_moves)}.values())[::-1]
        parts = [
            self._landing(target, moves) for target in dict.fromkeys(move.target for move in moves)
        ]
        tags = [
            (move.target, f"{move.piece} {notes.get(move.piece, '')}".strip()) for move in moves
        ]
        taken = [box for (end, piece), box in self._seats.items() if game.positions[piece] == end]
        boxes = place_badges(
            tags, self._nodes, self._arrows, size=_TEXT_SIZE, taken=taken, frame=self._frame
        )
        for move, (_, words), box in zip(moves, tags, boxes, strict=True):
            tag = draw_badge(words, box, COLOURS[move.piece], is_filled=False, size=_TEXT_SIZE)
            parts.append(element("g", tag, data_piece=move.piece))
        return "".join(
            parts + [self._token(piece, square) for piece, square in game.positions.items()]
        )

    def _landing(self, target: str, moves: list[Move]) -> str:
        pieces = "".join(move.piece for move in moves if move.target == target)
        colour = COLOURS.get(pieces, MUTED)
        return _ring(
            self._nodes[target],
            colour,
            stroke_dasharray="6 4",
            data_piece=pieces,
            data_landing=pieces,
        )

    def _token(self, piece: str, square: str) -> str:
        node, seat = self._nodes[square], self._seats.get((square, piece))
        # On a square it covers the points, which no other piece can win meanwhile, and leaves the
        # name.
        x, y = node.centre.real, node.centre.imag - 8
        box = seat or around([(x, y, x, y)], _TOKEN_RADIUS)
        token = element(
            "g", draw_badge(piece, box, COLOURS[piece], size=_TOKEN_SIZE), data_token=piece
        )
        return element(
            "g", token if seat else _ring(node, COLOURS[piece]) + token, data_piece=piece
        )


def _ring(node: Node, colour: str, **attributes: str) -> str:
    return pill(
        node.box(1), fill=colour, fill_opacity="0.15", stroke=colour, stroke_width=3.5, **attributes
    )
