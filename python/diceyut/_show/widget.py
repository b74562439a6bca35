"""`explore`: play a game in a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._native import Game
from .._optional import require
from .._solver import CLASSIC, Solver

if TYPE_CHECKING:
    from .._native import _Dice


def explore(dice: _Dice, solver: Solver | None = None) -> Any:
    """A notebook widget: step through the best line, or play yourself and see what each move loses.

    It needs ipywidgets, which `pip install 'diceyut[notebook]'` brings.
    """
    require("ipywidgets", "explore")
    if solver is not None and not isinstance(solver, Solver):
        raise TypeError(f"solver={solver!r} is not a Solver; use Solver(board)")
    return _Explorer((solver or CLASSIC).solve(dice), solver or CLASSIC).view


class _Explorer:
    def __init__(self, best: Game, solver: Solver) -> None:
        import ipywidgets as widgets

        self._best, self._solver, self._game = best, solver, best.at(0)
        self._status, self._picture = widgets.HTML(), widgets.HTML()
        self._losses = widgets.Checkbox(description="Show losses", indent=False)
        self._losses.observe(lambda _: self._show(self._game), "value")
        self._forward = _button("Best move", lambda: self._show(self._game.move(self._best_piece())))
        self._undo = _button("Undo", lambda: self._show(self._game.at(len(self._game.order) - 1)))
        self._restart = _button("Restart", lambda: self._show(self._game.at(0)))
        # One button a piece, made once: a widget lives as long as its kernel.
        self._buttons = {
            piece: _button(piece, lambda piece=piece: self._play(piece), "primary") for piece in best.positions
        }
        self._moves = widgets.HBox(layout={"flex_flow": "row wrap", "min_height": "32px"})
        controls = widgets.HBox([self._forward, self._undo, self._restart, self._losses])
        self.view = widgets.VBox([self._status, controls, self._moves, self._picture])
        self._show(self._game)

    def _best_piece(self) -> str:
        return min(self._solver.options(self._game), key=lambda option: option.loss).piece

    def _play(self, piece: str) -> None:
        # A quick second click can arrive after its button has gone.
        if any(move.piece == piece for move in self._game.legal_moves):
            self._show(self._game.move(piece))

    def _show(self, game: Game) -> None:
        from .picture import draw_game

        self._game, moves = game, game.legal_moves
        losses = {option.piece: option.loss for option in self._solver.options(game)} if self._losses.value else {}
        for move in moves:
            loss = f", loses {losses[move.piece]}" if losses else ""
            outcome = f"{move.source} → {move.target} ({move.points:+}{loss})"
            self._buttons[move.piece].description = f"{move.piece}: {outcome}"
        self._moves.children = [self._buttons[move.piece] for move in moves]
        self._forward.disabled = game.is_over
        self._undo.disabled = self._restart.disabled = not game.order
        turn = len(game.order)
        now = "The game is over." if game.is_over else f"Turn {turn + 1}: the roll is {game.dice[turn]}."
        self._status.value = f"<b>Score {game.score}</b> of a possible {self._best.score}. {now}"
        self._picture.value = draw_game(game).as_image()


def _button(description: str, action: Any, style: str = "") -> Any:
    import ipywidgets as widgets

    button = widgets.Button(description=description, button_style=style, layout={"width": "auto"})
    button.on_click(lambda _: button.disabled or action())
    return button
