"""`Solver`: the native solver, with the methods that deal in arrays, frames and tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from . import _native
from ._native import Game
from ._optional import require
from ._show.text import move_rows
from ._weights import read_weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from ._batch.reviews import Judging
    from ._native import _Dice
    from ._pattern import Pattern
    from ._rows import Advice, Option, Rows, Verdict
    from ._show.progress import ProgressBar

    Errors = Literal["raise", "coerce"]
    Player = Literal["best", "blind", "greedy"]


class Solver(_native.Solver):
    """Solves and analyses games on one board, with one number of pieces and one die.

    It picks its method itself, builds tables once they pay, and is safe to share between threads.
    Searches and tables together stay within `memory_limit` bytes, or raise LimitError.

    >>> Solver(pieces=1).best_score("1 2 3 4 1 2 3 4 1 2")
    127
    """

    __module__ = "diceyut"

    def best_scores(
        self,
        games: object,
        *,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Any:
        """The best score of each game: a Series on the same index for pandas, else an array.

        `games` has one column a roll (an array, a pandas or Polars table, or any Arrow table or
        stream) or one item a game (a column, list or generator). A missing game gives <NA>, and is
        an error in an array. With errors="coerce", bad and missing rows give <NA>, or are masked in
        an array. `threads` defaults to one a core. A bar appears after two seconds, unless
        `progress` decides.

        >>> best_scores(["1234123412", [5, 5, 5]]).tolist()
        [190, 50]
        """
        from ._batch import Options, solving

        return solving.best_scores(self, games, Options(errors, threads, progress))

    def analyze(
        self,
        games: object,
        *,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """A DataFrame with a row for each game: score, order, rolls_used and error.

        The arguments are those of `best_scores`. With errors="coerce", `error` says what is wrong
        with a bad row.
        """
        require("pandas", "analyze")
        from ._batch import Options, solving

        return solving.game_lines(self, games, Options(errors, threads, progress), player="best")

    def best_moves(
        self,
        games: object,
        *,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """A DataFrame of Move's fields, with a row for each move of each best line.

        It is indexed by game. The arguments are those of `best_scores`. Missing and coerced games
        have no rows.
        """
        require("pandas", "best_moves")
        from ._batch import Options, solving

        return solving.best_moves(self, games, Options(errors, threads, progress))

    def simulate(
        self,
        games: object,
        player: Player,
        *,
        turns: int | None = None,
        weights: Iterable[float] | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """The columns of `analyze`, for the line that a player takes in each game.

        "best" knows every roll, "blind" takes the highest expected score, and "greedy" the most
        points now. Only "blind" has a use for `weights`, and for `turns`, the length that games
        were meant to have.

        >>> Solver().simulate(["1234123412"], "greedy")["score"].tolist()
        [161]
        """
        require("pandas", "simulate")
        from ._batch import Options, solving

        if player in ("best", "greedy"):
            _refuse_unused(f"player={player!r}", turns=turns, weights=weights)
        return solving.game_lines(
            self,
            games,
            Options(errors, threads, progress),
            player=player,
            turns=_read_turns(turns),
            weights=read_weights(weights),
        )

    def review_games(
        self,
        games: object,
        orders: object = None,
        *,
        foresight: bool,
        turns: int | None = None,
        weights: Iterable[float] | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """A DataFrame with a row for each game played.

        Its columns are score, best, luck, loss, mistakes, is_over and error. `orders` has the
        pieces moved in each game, such as "ABBA"; leave it out to pass the frame of `from_log`
        whole. With `foresight`, the player knew every roll, and `best` is the best score. Without,
        each roll was seen on its turn, and `best` is the expected score. A finished game's score is
        best + luck - loss. `turns` is the length that games were meant to have.

        >>> Solver().review_games(["512"], ["ABB"], foresight=True)["loss"].tolist()
        [24.0]
        """
        require("pandas", "review_games")
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        judging = _judging(foresight, turns, weights)
        return reviews.review_games(self, games, orders, options, judging)

    def review_moves(
        self,
        games: object,
        orders: object = None,
        *,
        foresight: bool,
        turns: int | None = None,
        weights: Iterable[float] | None = None,
        positions: bool = False,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """A DataFrame with a row for each move played: Move's fields, luck, loss and better.

        It is indexed by game, and missing and coerced games have no rows. With `positions`, it also
        has `position`, where the pieces stood before the move, and `better_source`, the square from
        which the better move starts. The other arguments are those of `review_games`.

        >>> moves = Solver().review_moves(["51"], ["AB"], foresight=True, positions=True)
        >>> moves[["position", "source", "better_source"]].iloc[1].tolist()
        ['start start start o10', 'start', 'o10']
        """
        require("pandas", "review_moves")
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        judging = _judging(foresight, turns, weights)
        positions = read_flag("positions", positions)
        return reviews.review_moves(self, games, orders, options, judging, positions=positions)

    def all_scores(self, turns: int = 10) -> NDArray[np.int32]:
        """The best score of every game, as a read-only array of shape (faces,) * turns.

        Roll r is index r - 1.

        >>> int(Solver().all_scores(3)[4, 4, 4])
        50
        """
        scores = self._all_scores(turns)
        scores.flags.writeable = False
        return scores.reshape((self.faces,) * turns)

    def pattern(self, dice: _Dice = "", turns: int | None = None) -> Pattern:
        """All the games that fit `dice`, in which "?" is an open roll, as are rolls past its end.

        `turns` is by default the length of `dice`, or 10 if that is empty.

        >>> Solver().pattern("5 ? 3", turns=10).count
        390625
        """
        from ._pattern import Pattern

        return Pattern(self, dice, turns)

    def best_lines(self, dice: _Dice) -> Iterator[Game]:
        """Every best line, as Games in alphabetical order, each found only when it is asked for.

        Pieces enter in alphabetical order, so lines that differ only in their names count once.

        >>> [game.order for game in Solver().best_lines("5555")]
        ['AAAB', 'AABA']
        """
        return _native.BestLines(self, dice)

    def options(self, game: Game) -> Rows[Option]:
        """Each legal move, with the best final score after it and its loss against the best."""
        from ._rows import Option, ranked

        return ranked(Option, self._options(game))

    def review(self, game: Game) -> Rows[Verdict]:
        """Each move played, with what it lost and which piece was better.

        The losses of a whole game add up to the best score minus its own.
        """
        from ._rows import Rows, Verdict

        # This comes first, as it also checks `game`.
        judged = self._review(game)
        verdicts = []
        for move, (loss, better) in zip(move_rows(game), judged, strict=True):
            verdicts.append(Verdict._make((*move, loss, better)))
        return Rows(verdicts)

    def distribution(
        self, turns: int = 10, *, weights: Iterable[float] | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """A Series from each final score to its exact probability, for a player of `simulate`.

        `weights` has one number for each face.
        """
        require("pandas", "distribution")
        import pandas as pd

        chances = dict(self._distribution(turns, read_weights(weights), player))
        return pd.Series(chances, name="probability").rename_axis("score")

    def expected_score(
        self, turns: int = 10, *, foresight: bool, weights: Iterable[float] | None = None
    ) -> float:
        """The best player's mean score.

        With `foresight`, the player knows every roll from the start. It is True or False, and no
        count of rolls seen ahead. Without, each roll is seen only on its turn.

        >>> round(Solver().expected_score(foresight=False), 6)
        203.112029
        """
        foresight = read_flag("foresight", foresight)
        return self._expected_score(turns, foresight, read_weights(weights))

    def advise(
        self, game: Game, turns: int = 10, *, weights: Iterable[float] | None = None
    ) -> Rows[Advice]:
        """Each legal move, with the final score to expect if the coming rolls are not known.

        `game.dice` holds exactly one unplayed roll, and `turns` is the length of the whole game.
        """
        from ._rows import Advice, ranked

        return ranked(Advice, self._advise(game, turns, read_weights(weights)))

    def _waiting(self) -> ProgressBar:
        """The sign that a single question is still being worked on."""
        from ._show.progress import ProgressBar

        clock = "diceyut is working: {elapsed}"
        return ProgressBar(total=None, show=None, bar_format=clock, mininterval=1)


CLASSIC = Solver()


def _judging(foresight: bool, turns: int | None, weights: object) -> Judging:
    from ._batch.reviews import Judging

    foresight = read_flag("foresight", foresight)
    if foresight:
        _refuse_unused("foresight=True", weights=weights)
    # A warning points past `read_weights`, this function and the method, at the user's call.
    return Judging(foresight, _read_turns(turns), read_weights(weights, stacklevel=4))


def read_flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name}={value!r} is not allowed; use True or False")
    return bool(value)


def _read_turns(turns: object) -> int | None:
    return None if turns is None else _native.turns(turns)


def _refuse_unused(setting: str, **options: object) -> None:
    """Raise an error if any of `options` is given, as `setting` leaves them no use."""
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{name} cannot affect the answer with {setting}; leave it out")
