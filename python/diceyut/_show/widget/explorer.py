"""The widget. The browser sends each user action as a request, and receives the next scene."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..._native import Game
from ..picture import draw_game
from ..picture.names import drawable
from ..picture.shapes import PIECE_COLOURS
from ..picture.stage import MIN_SCALE, Stage
from .evaluator import Evaluator
from .scene import build_scene
from .tree import Tree

_STATIC_CAPTION = (
    "The explorer opened at this position. Later moves are not saved. Run the cell to play."
)


class Explorer(anywidget.AnyWidget):  # type: ignore[misc]
    """The widget that `explore` returns."""

    _esm = Path(__file__).with_name("explorer.js")
    _css = Path(__file__).with_name("explorer.css")

    game = traitlets.Instance(Game, read_only=True, help="The position shown.")
    _config = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)
    # Its count changes with every request, which tells the browser that it has been handled.
    _reply: Any = traitlets.Dict({"count": 0, "error": ""}).tag(sync=True)

    def __init__(self, evaluator: Evaluator, order: str) -> None:
        start = evaluator.position("")
        self._evaluator = evaluator
        self._stage = Stage(start.board, list(start.positions))
        columns = ["turn", "roll", "piece", "move", "total", "luck", "loss"]
        if evaluator.foresight:
            columns.remove("luck")
        config = {
            "backdrop": str(self._stage.backdrop),
            "minScale": MIN_SCALE,
            "colours": {piece: PIECE_COLOURS[piece] for piece in start.positions},
            "columns": columns,
        }
        super().__init__(_config=config)
        self._show(Tree().following(order), shows_losses=False)
        self.on_msg(lambda _widget, request, _buffers: self._handle_request(request))

    def __repr__(self) -> str:
        return f"<explorer at {self.game!r}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        data |= draw_game(self.game, caption=_STATIC_CAPTION)._repr_mimebundle_()
        data["text/plain"] = f"{_STATIC_CAPTION}\n{self.game}"
        return data, metadata

    def _handle_request(self, request: dict[str, Any]) -> None:
        """Handle a request. Any error is shown in the widget, as Jupyter would only log it."""
        message = ""
        try:
            self._act(request["action"], request.get("value"))
        except ValueError as error:
            message = str(error)
        except (Exception, KeyboardInterrupt) as error:
            message = repr(error)
        self._reply = {"count": self._reply["count"] + 1, "error": drawable(message)}

    def _act(self, action: str, value: Any) -> None:
        if action == "losses":
            self._show(self._tree, shows_losses=not self._shows_losses)
        else:
            self._show(self._tree_after(action, value), self._shows_losses)

    def _tree_after(self, action: str, value: Any) -> Tree:
        """The tree after `action`, unchanged if it does not apply, such as an undo at the start."""
        tree = self._tree
        match action:
            case "move":
                return tree.after(self._piece_to_move(value))
            case "best" if not self.game.is_over:
                return tree.after(self._evaluator.best_piece(tree.order))
            case "undo" if tree.turn > 0:
                return tree.following(tree.order[:-1])
            case "restart" if tree.turn > 0:
                return tree.following("")
            case "line":
                return tree.following(value)
            case "go":
                return tree.at(value)
            case "step":
                return tree.at(tree.turn + value)
        return tree

    def _piece_to_move(self, pieces: str) -> str:
        """The piece to move, given the letters of all `pieces` that a click could mean.

        Raises ValueError if there are several, or if the move is illegal.
        """
        if len(pieces) > 1:
            listed = " and ".join(pieces)
            raise ValueError(
                f"{listed} can land there; click the piece, or its letter by the square"
            )
        return self.game.move(pieces).order[-1]

    def _show(self, tree: Tree, shows_losses: bool) -> None:
        # The scene is built first, so that an error leaves the state unchanged.
        self._scene = build_scene(self._evaluator, self._stage, tree, shows_losses)
        self._tree: Tree = tree
        self._shows_losses: bool = shows_losses
        self.set_trait("game", self._evaluator.position(tree.order))
