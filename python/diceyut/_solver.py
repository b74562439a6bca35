"""`Solver`: the native solver, extended with the methods that take or return tables."""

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

    from ._batch.reviews import ReviewSettings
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
    """An exact solver for one set of rules: a board, a number of pieces and a die.

    The solver chooses its own method, and builds look-up tables once it has seen enough games to
    make them worthwhile. Threads may share a solver.

    Args:
        board: A `Board`. The default is the classic board.
        pieces: The number of pieces.
        faces: The number of faces of the die, which rolls 1 to `faces`.
        memory_limit: The most bytes that searches and tables may use together. A call that needs
            more raises LimitError.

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
        """Return the best score of each game.

        Args:
            games: Either one column per roll (a 2-D array, a pandas or Polars table, or an Arrow
                table or stream) or one item per game (a column, list or generator).
            turns: The number of rolls that every game must have. A game of another length is a bad
                row. By default, any length is allowed.
            errors: With "raise", the first bad row raises an error. With "coerce", bad rows get a
                missing score.
            threads: The number of threads. The default is one per core.
            progress: True or False forces the progress bar on or off. By default, it appears after
                two seconds.

        Returns:
            An Int64 Series for pandas or Polars input, in which a missing game has a missing score.
            For other input, an int64 array. An array has no missing values, so a missing game
            raises DiceError, unless errors="coerce", which returns a masked array.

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
        """Return the best score and the best line of each game, with one row per game.

        The result is a Polars DataFrame for Polars input, and a pandas DataFrame otherwise. Its
        columns are score, order, rolls_used and error. With errors="coerce", `error` says what is
        wrong with each bad row. The arguments are as in `best_scores`.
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
        """Return the moves of each game's best line, as a DataFrame with one row per move.

        The columns are the fields of `Move`. A pandas result is indexed by game, and a Polars
        result has a `game` column instead. Missing games and coerced bad rows have no rows. The
        arguments are as in `best_scores`.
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
        """Play each game as `player` would, and return a DataFrame with the columns of `analyze`.

        Args:
            games, errors, threads, progress: As in `best_scores`.
            player: "best" knows every roll in advance, "blind" maximises the expected score,
                "greedy" takes the most points on each turn, and "random" moves at random. A
                function receives a `Turn`, and returns one of its moves or a list of equally likely
                moves.
            turns: For "blind" only, the number of turns that games were meant to have. The default
                is each game's own length.
            weights: For "blind" only, the frequency of each face, as in `distribution`.
            seed: For "random" or a function only, a whole number that makes the random choices
                repeatable.

        >>> Solver().simulate(["1234123412"], "greedy")["score"].tolist()
        [161]
        """
        from ._batch import Options, solving

        setting = f"player={_native.shown(player)}"
        name = player if isinstance(player, str) else None
        if name in ("best", "blind", "greedy"):
            _reject_unused(setting, seed=seed)
        if name in ("best", "greedy", "random") or callable(player):
            _reject_unused(setting, turns=turns, weights=weights)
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
        """Compare played games with perfect play, and return a DataFrame with one row per game.

        Args:
            games: The dice, as in `best_scores`, or the whole frame from `from_log`.
            orders: The pieces moved in each game, such as "ABBA". Leave it out if `games` is the
                frame from `from_log`.
            foresight: True if the players knew every roll in advance, and False if they saw each
                roll only on its turn.
            turns: The number of turns that games were meant to have. Without foresight it is
                required, unless all games have the same length of at least ten rolls.
            weights: Without foresight only, the frequency of each face, as in `distribution`.
            errors, threads, progress: As in `best_scores`.

        Returns:
            The columns score, best, luck, loss, mistakes, is_over and error. `best` is the best
            possible score with foresight, and a perfect player's expected score without. `luck` is
            what the rolls added to it, and `loss` is what the choices of piece cost. In a finished
            game, score = best + luck - loss.

        >>> Solver().review_games(["512"], ["ABB"], foresight=True)["loss"].tolist()
        [24.0]
        """
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        settings = _review_settings(foresight, turns, weights, self.faces)
        return reviews.review_games(self, games, orders, options, settings)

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
        """Compare played games with perfect play, and return a DataFrame with one row per move.

        The columns are the fields of `Move`, then luck, loss and better, which is the best piece if
        the move lost anything. Rows are labelled by game, as in `best_moves`, or by the ids of a
        frame from `from_log`. Missing games and coerced bad rows have no rows.

        positions=True adds the columns `position`, where the pieces stood before the move, and
        `better_source`, the square from which the better move starts. The other arguments are as in
        `review_games`.

        >>> moves = Solver().review_moves(["51"], ["AB"], foresight=True, positions=True)
        >>> moves[["position", "source", "better_source"]].iloc[1].tolist()
        ['start start start o10', 'start', 'o10']
        """
        from ._batch import Options, reviews

        options = Options(errors, threads, progress)
        settings = _review_settings(foresight, turns, weights, self.faces)
        positions = read_flag("positions", positions)
        return reviews.review_moves(self, games, orders, options, settings, positions=positions)

    def all_scores(self, turns: int = 10) -> NDArray[np.int32]:
        """Return the best score of every game of `turns` rolls, as a read-only int32 array.

        The shape is (faces,) * turns, and roll r has the index r - 1. Raises LimitError if there
        are too many games.

        >>> int(Solver().all_scores(3)[4, 4, 4])
        50
        """
        scores = self._all_scores(turns)
        scores.flags.writeable = False
        return scores.reshape((self.faces,) * turns)

    def pattern(self, dice: _Dice = "", turns: int | None = None) -> Pattern:
        """Return the `Pattern` of all games that match `dice`, in which "?" is an open roll.

        `turns` is the length of the games, and any rolls past the end of `dice` are open. It
        defaults to the length of `dice`, or to 10 if `dice` is empty.

        >>> Solver().pattern("5 ? 3", turns=10).count
        390625
        """
        from ._pattern import Pattern

        return Pattern(self, dice, turns)

    def best_lines(self, dice: _Dice) -> Iterator[Game]:
        """Return a lazy iterator of every best line, as `Game`s sorted by their `order`.

        Pieces leave start in alphabetical order, so lines that differ only in the pieces' letters
        count once.

        >>> [game.order for game in Solver().best_lines("5555")]
        ['AAAB', 'AABA']
        """
        return _native.BestLines(self, dice)

    def options(self, game: Game) -> Rows[Option]:
        """Return an `Option` for each legal move in `game`, with all its rolls known in advance.

        An option has the best final score that is possible after the move, and its loss compared
        with the best move. The result is a tuple that prints as a table.
        """
        from ._rows import Option, legal_move_rows

        return legal_move_rows(Option, game, self._judge_with_foresight(game))

    def review(self, game: Game) -> Rows[Verdict]:
        """Return a `Verdict` for each move played in `game`, with all its rolls known in advance.

        A verdict has the points that the move lost, and the better piece if there was one. In a
        finished game, the losses add up to the best score minus the game's score. The result is a
        tuple that prints as a table.
        """
        from ._rows import Rows, Verdict

        # This comes first, as it also validates `game`.
        losses = self._review(game)
        verdicts = []
        for move, (loss, better) in zip(move_rows(game), losses, strict=True):
            verdicts.append(Verdict._make((*move, loss, better)))
        return Rows(verdicts)

    def distribution(
        self, turns: int = 10, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """Return the exact probability of each final score, as a pandas Series indexed by score.

        Args:
            turns: The number of rolls in a game.
            weights: The relative frequency of each face, as a list from roll 1 up, a dict from face
                to weight, or the result of `value_counts`. The default is a fair die.
            player: A player's name or a function, as in `simulate`.
        """
        require("pandas", "distribution")
        from ._odds import score_odds

        return score_odds(self._distribution(turns, read_weights(weights, self.faces), player))

    def move_odds(
        self, turns: int = 10, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.DataFrame:
        """Return the exact probability that a game contains each possible move at each turn.

        The result is a pandas DataFrame with the columns turn, roll, source, target, points and
        probability. The arguments are as in `distribution`. The "best" player follows each game's
        best line.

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
        """Return the exact mean score over all games of `turns` rolls.

        Give exactly one of `foresight` and `player`.

        Args:
            turns, weights: As in `distribution`.
            foresight: True for a perfect player who knows every roll in advance, or False for one
                who sees each roll only on its turn. It is not a number of rolls.
            player: A player's name or a function, as in `simulate`.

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
        """Return an `Advice` for each legal move in `game`, with the later rolls unknown.

        Each has the expected final score after the move, and its loss compared with the best move.
        `game.dice` must hold exactly one unplayed roll. `turns` is the length of the whole game,
        and `weights` is as in `distribution`.
        """
        from ._rows import Advice, legal_move_rows

        judged = self._judge_blind(game, turns, read_weights(weights, self.faces))
        return legal_move_rows(Advice, game, judged)

    def _waiting(self, games: int | None) -> ProgressBar:
        """The progress display that Rust shows during a long call other than a batch.

        It is a bar if the number of `games` is known, and otherwise a running clock.
        """
        from ._show.progress import ProgressBar

        if games is not None:
            return ProgressBar(total=games, show=None)
        clock = "diceyut is working: {elapsed}"
        return ProgressBar(total=None, show=None, bar_format=clock, mininterval=1)


CLASSIC = Solver()


def _review_settings(
    foresight: bool, turns: int | None, weights: object, faces: int
) -> ReviewSettings:
    from ._batch.reviews import ReviewSettings

    foresight = read_flag("foresight", foresight)
    if foresight:
        _reject_unused("foresight=True", weights=weights)
    return ReviewSettings(foresight, _read_turns(turns), read_weights(weights, faces))


def read_flag(name: str, value: object) -> bool:
    """Validate the boolean argument called `name`, raising TypeError for any other type.

    1 and 0 are rejected too, because `foresight=1` could be meant as one roll ahead.
    """
    if not isinstance(value, bool) and not is_from(value, "numpy", "bool_"):
        raise TypeError(f"{name}={value!r} is not allowed; use True or False")
    return bool(value)


def _read_turns(turns: object) -> int | None:
    return None if turns is None else _native.turns(turns)


def _read_seed(seed: int | None) -> int:
    """A 64-bit seed derived from all the bits of `seed`, or a random one for None."""
    from random import Random

    if seed is not None:
        _native.count("seed", seed, least=0)
        seed = int(seed)
    return Random(seed).getrandbits(64)


def _reject_unused(setting: str, **options: object) -> None:
    """Raise ValueError if any of `options` is given, as they have no effect with `setting`."""
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{name} cannot affect the answer with {setting}; leave it out")
