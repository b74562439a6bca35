"""`diceyut` with no command: read one game and print its score, like a submission to the judge."""

from .._native import DiceError, LimitError, read_rolls
from .._solver import CLASSIC
from .streams import decoding_error, open_text

# The input is read whole, and must be shorter than this.
_INPUT_LIMIT = 1 << 20
# With this many faces, any digit but 0 is a roll.
_FACES_FOR_ANY_DIGIT = 9


def judge() -> None:
    stream, _ = open_text(None)
    try:
        text = stream.read(_INPUT_LIMIT)
    except UnicodeError as error:
        raise decoding_error(error, stream.encoding) from None
    hint = "to score one game per line, use: diceyut score"
    games = [line for line in text.splitlines() if _has_several_rolls(line)]
    if len(games) > 1:
        raise DiceError(
            f"standard input has {len(games):,} lines of several rolls, but with no command"
            f" diceyut reads one game; {hint}"
        )
    if len(text) == _INPUT_LIMIT:
        raise LimitError(
            f"standard input is longer than one game's limit of {_INPUT_LIMIT - 1:,} characters;"
            f" {hint}"
        )
    print(CLASSIC.best_score(text))


def _has_several_rolls(line: str) -> bool:
    try:
        return len(read_rolls(line, _FACES_FOR_ANY_DIGIT)) > 1
    except ValueError:
        # The line has a bad roll, so count its words instead.
        return len(line.replace(",", " ").split()) > 1
