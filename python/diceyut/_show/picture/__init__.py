"""Pictures as SVG.

Imports run one way: draw and stage → panel and heat → shapes → badges → arrows → layout → names →
svg → geometry.
"""

from .draw import draw_board, draw_game

__all__ = ["draw_board", "draw_game"]
