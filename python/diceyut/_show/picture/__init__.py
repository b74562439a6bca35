"""Pictures as SVG. Imports run one way: draw → badges and arrows → layout → svg."""

from .draw import draw_board, draw_game

__all__ = ["draw_board", "draw_game"]
