"""The parser of numbered names, such as `r1`, `10_d6`, `2nd roll` and `third`."""

import re
import unicodedata
from typing import NamedTuple

_COUNTING_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty",
    "첫째 둘째 셋째 넷째 다섯째 여섯째 일곱째 여덟째 아홉째 열째",
)
_NUMBER_OF_WORD = {
    word: number for words in _COUNTING_WORDS for number, word in enumerate(words.split(), 1)
}
# A pivot on float turns gives 1.0, 2.0 and so on.
_TOKEN = re.compile(
    r"""
    (?P<digits>[0-9]{1,18}) (?: \.0(?![0-9]) | (?i:st|nd|rd|th)(?![a-z]) )?
    | [A-Z]?[a-z]+ | [A-Z]+(?![a-z]) | [^\W0-9A-Za-z_]+  # a word, also within camelCase
    | [^\s_]
    """,
    re.VERBOSE,
)


class NumberedName(NamedTuple):
    """A name, interpreted as one member of a series such as `r1`, `r2`, `r3`."""

    # What all members share: the name's tokens, with None in place of the number that varies.
    series: tuple[str | int | None, ...]
    number: int


def tokens(name: str) -> list[str | int]:
    """Split a name into numbers, words and symbols, ignoring case, spaces and underscores."""
    found: list[str | int] = []
    for token in _TOKEN.finditer(unicodedata.normalize("NFKC", name)):
        if token["digits"]:
            found.append(int(token["digits"]))
        else:
            word = token[0].casefold()
            found.append(_NUMBER_OF_WORD.get(word, word))
    return found


def readings(name: str) -> list[NumberedName]:
    """Every way to interpret `name` as a member of a series: one for each number in it.

    Only a comparison with other names can show which of the numbers varies.
    """
    parts = tokens(name)
    found = []
    for position, part in enumerate(parts):
        if isinstance(part, int):
            series = (*parts[:position], None, *parts[position + 1 :])
            found.append(NumberedName(series, part))
    return found
