"""`Solver`: the native solver, with the methods that deal in arrays, frames and tables."""

from __future__ import annotations

from collections.abc import Iterator

from . import _native
from ._native import Game
from ._optional import is_from, require
from ._show.text import move_rows
from ._tracebacks import public_methods
from ._weights import read_weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack, overload

    import numpy as np
    import pandas as pd
    import polars as pl
    from numpy.typing import NDArray

    from ._batch.reviews import Judging
    from ._native import _Dice
    from ._pattern import Pattern
    from ._rows import Advice, Option, Rows, Verdict
    from ._show.progress import ProgressBar
    from ._types import (
        BatchOptions,
        Errors,
        MoveOptions,
        OtherGames,
        PandasData,
        Player,
        PlayOptions,
        PolarsData,
        SimulateOptions,
        Weights,
    )


@public_methods
class Solver(_native.Solver):
    """Solves and analyses games on one board, with one number of pieces and one die.

    It picks its method itself, builds tables once they pay, and is safe to share between threads.
    Searches and tables together stay within `memory_limit` bytes, or raise LimitError.

    >>> Solver(pieces=1).best_score("1 2 3 4 1 2 3 4 1 2")
    127
    """

    __module__ = "diceyut"

    if TYPE_CHECKING:

        @overload
        def best_scores(self, games: PolarsData, **options: Unpack[BatchOptions]) -> pl.Series: ...
        @overload
        def best_scores(
            self, games: PandasData, **options: Unpack[BatchOptions]
        ) -> pd.Series[int]: ...
        @overload
        def best_scores(
            self, games: OtherGames, **options: Unpack[BatchOptions]
        ) -> NDArray[np.int64]: ...

    # DuckDB evaluates these annotations, so they name only what exists at run time.
    def best_scores(
        self,
        games: object,
        *,
        turns: int | None = None,
        errors: str = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """The best score of each game: a Series for pandas or Polars, and otherwise an array.

        `games` has one column per roll (an array, a pandas or Polars table, or any Arrow table or
        stream) or one item per game (a column, list or generator). With `turns`, a game of another
        length is a bad row. A missing game has a missing score, and is an error in an array. With
        errors="coerce", bad rows are missing too, or masked in an array. `threads` defaults to one
        per core. A bar appears after two seconds, unless `progress` decides.

        >>> best_scores(["1234123412", [5, 5, 5]]).tolist()
        [190, 50]
        """
        from ._batch import Options, solving

        options = Options(errors, threads, progress, _read_turns(turns))
        return solving.best_scores(self, games, options)

    if TYPE_CHECKING:

        @overload
        def analyze(self, games: PolarsData, **options: Unpack[BatchOptions]) -> pl.DataFrame: ...
        @overload
        def analyze(self, games: object, **options: Unpack[BatchOptions]) -> pd.DataFrame: ...

    def analyze(
        self,
        games: object,
        *,
        turns: int | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """A DataFrame with a row for each game: score, order, rolls_used and error.

        It is one of Polars for Polars input, and otherwise one of pandas. The arguments are those
        of `best_scores`. With errors="coerce", `error` says what is wrong with a bad row.
        """
        from ._batch import Options, solving

        options = Options(errors, threads, progress, _read_turns(turns))
        return solving.game_lines(self, games, options, method="analyze", player="best")

    if TYPE_CHECKING:

        @overload
        def best_moves(
            self, games: PolarsData, **options: Unpack[BatchOptions]
        ) -> pl.DataFrame: ...
        @overload
        def best_moves(self, games: object, **options: Unpack[BatchOptions]) -> pd.DataFrame: ...

    def best_moves(
        self,
        games: object,
        *,
        turns: int | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """A DataFrame of Move's fields, with a row for each move of each best line.

        It is indexed by game, or in Polars has the column `game`. The arguments are those of
        `best_scores`. Missing and coerced games have no rows.
        """
        from ._batch import Options, solving

        options = Options(errors, threads, progress, _read_turns(turns))
        return solving.best_moves(self, games, options)

    if TYPE_CHECKING:

        @overload
        def simulate(
            self, games: PolarsData, player: Player, **options: Unpack[SimulateOptions]
        ) -> pl.DataFrame: ...
        @overload
        def simulate(
            self, games: object, player: Player, **options: Unpack[SimulateOptions]
        ) -> pd.DataFrame: ...

    def simulate(
        self,
        games: object,
        player: Player,
        *,
        turns: int | None = None,
        weights: Weights | None = None,
        seed: int | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """The columns of `analyze`, for the line that a player takes in each game.

        "best" knows every roll, "blind" takes the highest expected score, "greedy" the most points
        now, and "random" any move. A function is given a `Turn`, and returns one of its moves, or a
        list of equally likely ones. Only "blind" has a use for `weights`, and for `turns`, the
        length that games were meant to have. `seed` repeats the draws of "random" or a function.

        >>> Solver().simulate(["1234123412"], "greedy")["score"].tolist()
        [161]
        """
        from ._batch import Options, solving

        setting = f"player={_native.shown(player)}"
        name = player if isinstance(player, str) else None
        if name in ("best", "blind", "greedy"):
            _refuse_unused(setting, seed=seed)
        if name in ("best", "greedy", "random") or callable(player):
            _refuse_unused(setting, turns=turns, weights=weights)
        return solving.game_lines(
            self,
            games,
            Options(errors, threads, progress),
            method="simulate",
            player=player,
            turns=_read_turns(turns),
            weights=read_weights(weights, self.faces),
            seed=_read_seed(seed),
        )

    if TYPE_CHECKING:

        @overload
        def review_games(
            self,
            games: PolarsData,
            orders: object = None,
            *,
            foresight: bool,
            **options: Unpack[PlayOptions],
        ) -> pl.DataFrame: ...
        @overload
        def review_games(
            self,
            games: object,
            orders: object = None,
            *,
            foresight: bool,
            **options: Unpack[PlayOptions],
        ) -> pd.DataFrame: ...

    def review_games(
        self,
        games: object,
        orders: object = None,
        *,
        foresight: bool,
        turns: int | None = None,
        weights: Weights | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """A DataFrame with a row for each game played.

        Its columns are score, best, luck, loss, mistakes, is_over and error. `orders` has the
        pieces moved in each game, such as "ABBA"; leave it out to pass the frame of `from_log`
        whole. With `foresight`, the player knew every roll, and `best` is the best score. Without,
        each roll was seen on its turn, and `best` is the expected score. A finished game's score is
        best + luck - loss. `turns` is the length that games were meant to have. Without foresight,
        it is required unless all games have one length of at least ten rolls.

        >>> Solver().review_games(["512"], ["ABB"], foresight=True)["loss"].tolist()
        [24.0]
        """
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        judging = _judging(foresight, turns, weights, self.faces)
        return reviews.review_games(self, games, orders, options, judging)

    if TYPE_CHECKING:

        @overload
        def review_moves(
            self,
            games: PolarsData,
            orders: object = None,
            *,
            foresight: bool,
            **options: Unpack[MoveOptions],
        ) -> pl.DataFrame: ...
        @overload
        def review_moves(
            self,
            games: object,
            orders: object = None,
            *,
            foresight: bool,
            **options: Unpack[MoveOptions],
        ) -> pd.DataFrame: ...

    def review_moves(
        self,
        games: object,
        orders: object = None,
        *,
        foresight: bool,
        turns: int | None = None,
        weights: Weights | None = None,
        positions: bool = False,
        errors: Errors = "raise",
        threads: int | None = None,
        progress: bool | None = None,
    ) -> object:
        """A DataFrame with a row for each move played: Move's fields, luck, loss and better.

        It is indexed by game, and missing and coerced games have no rows. With `positions`, it also
        has `position`, where the pieces stood before the move, and `better_source`, the square from
        which the better move starts. The other arguments are those of `review_games`.

        >>> moves = Solver().review_moves(["51"], ["AB"], foresight=True, positions=True)
        >>> moves[["position", "source", "better_source"]].iloc[1].tolist()
        ['start start start o10', 'start', 'o10']
        """
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        judging = _judging(foresight, turns, weights, self.faces)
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
        self, turns: int = 10, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """A Series from each final score to its exact probability, for a player of `simulate`.

        `weights` has one number for each face, as a list, a dict or the counts of `value_counts`.
        """
        require("pandas", "distribution")
        from ._odds import score_odds

        return score_odds(self._distribution(turns, read_weights(weights, self.faces), player))

    def move_odds(
        self, turns: int = 10, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.DataFrame:
        """A DataFrame of turn, roll, source, target, points and probability: a row per move.

        The arguments are those of `distribution`, and "best" follows each game's best line. The
        probability is the exact chance that a game has that move at that turn.

        >>> visits = Solver().move_odds(2).groupby("target")["probability"].sum()
        >>> round(float(visits["i13"]), 2)
        0.04
        """
        require("pandas", "move_odds")
        from ._odds import move_odds

        columns = self._move_odds(turns, read_weights(weights, self.faces), player)
        return move_odds(columns, self.board)

    def expected_score(
        self,
        turns: int = 10,
        *,
        foresight: bool | None = None,
        player: Player | None = None,
        weights: Weights | None = None,
    ) -> float:
        """The mean score of a perfect player with or without `foresight`, or else of `player`.

        With `foresight`, the player knows every roll from the start. It is True or False, and no
        count of rolls seen ahead. Without, each roll is seen only on its turn. `player` is any of
        `simulate`.

        >>> round(Solver().expected_score(foresight=False), 6)
        203.112029
        """
        if (foresight is None) == (player is None):
            raise TypeError(
                "expected_score needs exactly one of foresight and player; pass foresight=True if"
                " all rolls are known, foresight=False if not, or a player such as 'greedy'"
            )
        if player is None:
            player = "best" if read_flag("foresight", foresight) else "blind"
        return self._expected_score(turns, read_weights(weights, self.faces), player)

    def advise(
        self, game: Game, turns: int = 10, *, weights: Weights | None = None
    ) -> Rows[Advice]:
        """Each legal move, with the final score to expect if the coming rolls are not known.

        `game.dice` holds exactly one unplayed roll, and `turns` is the length of the whole game.
        """
        from ._rows import Advice, ranked

        return ranked(Advice, self._advise(game, turns, read_weights(weights, self.faces)))

    def _waiting(self, games: int | None) -> ProgressBar:
        """The sign that a single question is still being worked on: a clock, or a bar of games."""
        from ._show.progress import ProgressBar

        if games is not None:
            return ProgressBar(total=games, show=None)
        clock = "diceyut is working: {elapsed}"
        return ProgressBar(total=None, show=None, bar_format=clock, mininterval=1)


CLASSIC = Solver()


def _judging(foresight: bool, turns: int | None, weights: object, faces: int) -> Judging:
    from ._batch.reviews import Judging

    foresight = read_flag("foresight", foresight)
    if foresight:
        _refuse_unused("foresight=True", weights=weights)
    return Judging(foresight, _read_turns(turns), read_weights(weights, faces))


def read_flag(name: str, value: object) -> bool:
    """1 and 0 are refused too: `foresight=1` may well mean one roll ahead."""
    if not isinstance(value, bool) and not is_from(value, "numpy", "bool_"):
        raise TypeError(f"{name}={value!r} is not allowed; use True or False")
    return bool(value)


def _read_turns(turns: object) -> int | None:
    return None if turns is None else _native.turns(turns)


def _read_seed(seed: int | None) -> int:
    """64 bits that depend on all of `seed`, or fresh ones without it."""
    from random import Random

    if seed is not None:
        _native.count("seed", seed, least=0)
        seed = int(seed)
    return Random(seed).getrandbits(64)


def _refuse_unused(setting: str, **options: object) -> None:
    """Raise an error if any of `options` is given, as `setting` leaves them no use."""
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{name} cannot affect the answer with {setting}; leave it out")
