"""What to do about a table's names, for a caller in Python."""

from .._native import shown
from .names import Remedies

_MOST_NAMES_SHOWN = 20


def _reorder(labels: list[object]) -> str:
    names = [shown(label) for label in labels]
    if len(names) > _MOST_NAMES_SHOWN:
        names = [*names[:3], "...", names[-1]]
    return (
        f"select every roll's column in order, as in df[[{', '.join(names)}]], and add .to_numpy()"
        " if they are to be played as they stand, whatever their names"
    )


IN_PYTHON = Remedies(
    stray="select only the dice columns, or make it the index",
    log="read it with diceyut.from_log",
    header="read the file with no header, as with pandas' header=None",
    reorder=_reorder,
)
