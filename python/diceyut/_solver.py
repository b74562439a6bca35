"""`Solver`: the native solver, with the methods that deal in arrays, frames and tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set

from . import _native
from ._native import Game
from ._optional import is_from, require
from ._show.text import move_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypeVar

    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from ._rows import Advice, Option, Rows, Verdict

    Errors = Literal["raise", "coerce"]
    _Answer = TypeVar("_Answer")


class Solver(_native.Solver):
    """Solves and analyses games on one board, with one number of pieces and one die.

    It picks its method itself, builds tables once they pay, and is safe to share between threads.
    Searches and tables together stay within `memory_limit` bytes, or raise LimitError.

    >>> Solver(pieces=1).best_score("1 2 3 4 1 2 3 4 1 2")
    127
    """

    __module__ = "diceyut"

    def best_scores(
        self, games: object, *, errors: Errors = "raise", threads: int | None = None, progress: bool | None = None
    ) -> Any:
        """The best score of each game: an Int64 Series on the same index for pandas, else an int64 array.

        `games` has one column a roll (an array, or a pandas, Polars or PyArrow table) or one item
        a game (a column, list or generator). A missing game gives <NA>, and is an error in an array.
        With errors="coerce", bad and missing rows give <NA>, or are masked in an array.
        `threads` defaults to one a core. A bar appears after two seconds, unless `progress` decides.

        >>> best_scores(["1234123412", [5, 5, 5]]).tolist()
        [190, 50]
        """
        from ._batch import results

        return results.scores(self, games, errors, threads, progress)

    def analyze(
        self, games: object, *, errors: Errors = "raise", threads: int | None = None, progress: bool | None = None
    ) -> pd.DataFrame:
        """A DataFrame with a row for each game: score, order, rolls_used and error.

        The arguments are those of `best_scores`. With errors="coerce", `error` says what is wrong with a bad row.
        """
        require("pandas", "analyze")
        from ._batch import results

        return results.analysis(self, games, errors, threads, progress)

    def best_moves(
        self, games: object, *, errors: Errors = "raise", threads: int | None = None, progress: bool | None = None
    ) -> pd.DataFrame:
        """A DataFrame with a row for each move of each best line, indexed by game, with Move's fields.

        The arguments are those of `best_scores`. Missing and coerced games have no rows.
        """
        require("pandas", "best_moves")
        from ._batch import results

        return results.moves(self, games, errors, threads, progress)

    def all_scores(self, turns: int = 10) -> NDArray[np.int32]:
        """The best score of every game, as a read-only array of shape (faces,) * turns. Roll r is index r - 1.

        >>> int(Solver().all_scores(3)[4, 4, 4])
        50
        """
        scores = self._all_scores(turns)
        scores.flags.writeable = False
        return scores.reshape((self.faces,) * turns)

    def options(self, game: Game) -> Rows[Option]:
        """Each legal move, with the final score still possible after it and its loss against the best move."""
        from ._rows import Option, ranked

        return ranked(Option, self._options(game))

    def review(self, game: Game) -> Rows[Verdict]:
        """Each move played, with what it lost and which piece was better.

        The losses of a whole game add up to the best score minus its own.
        """
        from ._rows import Rows, Verdict

        verdicts = zip(self._review(game), move_rows(game), strict=True)
        return Rows(Verdict._make((*move, *verdict)) for verdict, move in verdicts)

    def distribution(self, turns: int = 10, *, weights: Iterable[float] | None = None) -> pd.Series[float]:
        """A Series from each best score to its exact probability. `weights` has one number for each face."""
        require("pandas", "distribution")
        import pandas as pd

        chances = dict(self._recall(_native.Solver._distribution, turns, _weights(weights)))
        return pd.Series(chances, name="probability").rename_axis("score")

    def expected_score(self, turns: int = 10, *, foresight: bool, weights: Iterable[float] | None = None) -> float:
        """The best player's mean score, with all rolls known (`foresight`) or with each seen only on its turn.

        >>> round(Solver().expected_score(foresight=False), 6)
        203.112029
        """
        if foresight not in (True, False):
            raise TypeError(f"foresight={foresight!r} is not allowed; use True or False")
        return self._recall(_native.Solver._expected_score, turns, bool(foresight), _weights(weights))

    def advise(self, game: Game, turns: int = 10, *, weights: Iterable[float] | None = None) -> Rows[Advice]:
        """Each legal move, with the final score to expect for a player who does not know the coming rolls.

        `game.dice` holds exactly one unplayed roll, and `turns` is the length of the whole game.
        """
        from ._rows import Advice, ranked

        return ranked(Advice, self._recall(_native.Solver._advise, game, turns, _weights(weights)))

    def _recall(self, method: Callable[..., _Answer], *arguments: object) -> _Answer:
        """Call a native method, or repeat its last answer to the same question."""
        if not all(isinstance(argument, int | tuple | Game | None) for argument in arguments):
            return method(self, *arguments)
        # The types are part of the key, as True equals 1 but is no number of turns.
        key = (method, arguments, tuple(map(type, arguments)))
        answers = vars(self).setdefault("_answers", {})
        answer: _Answer | None = answers.get(key)
        if answer is None:
            if len(answers) >= _MOST_ANSWERS:
                answers.clear()
            answer = answers[key] = method(self, *arguments)
        return answer


_MOST_ANSWERS = 4096

CLASSIC = Solver()


def _weights(weights: Iterable[float] | None) -> tuple[float, ...] | None:
    if weights is None:
        return None
    mend = "give a list with one number for each face, from roll 1 up"
    if isinstance(weights, str | bytes | Mapping | Set) or not isinstance(weights, Iterable):
        raise TypeError(f"weights={weights!r} is not allowed; {mend}")
    # value_counts() sorts by count, which would silently give the weights to the wrong faces.
    if is_from(weights, "pandas", "Series"):
        series: Any = weights
        labels = [str(label) for label in series.index]
        if all(_native.classify(label) == "number" for label in labels):
            if labels != sorted(labels, key=float):
                raise ValueError(f"weights: the Series is in the order {', '.join(labels)}; sort it with sort_index()")
        elif series.name in ("count", "proportion"):
            raise ValueError(f"weights: the order of the faces {', '.join(labels)} is unknown; {mend}")
    numbers = []
    for roll, weight in enumerate(weights, 1):
        if isinstance(weight, str | bool) or not hasattr(weight, "__float__"):
            raise TypeError(f"weights: roll {roll} has the weight {weight!r}; {mend}")
        try:
            numbers.append(float(weight))
        except OverflowError:
            raise ValueError(f"weights: the weight of roll {roll} is too large; scale the weights down") from None
    return tuple(numbers)
