"""The advice in errors about column names, worded for a caller in Python."""

from .names import Remedies, listed

_MAX_NAMES_SHOWN = 20


def _reorder(labels: list[object]) -> str:
    names = listed(labels, _MAX_NAMES_SHOWN)
    return (
        f"select every roll's column in order, as in df[[{names}]], and add .to_numpy()"
        " if they are to be played as they stand, whatever their names"
    )


IN_PYTHON = Remedies(
    stray="select only the dice columns",
    log="read it with diceyut.from_log",
    header="read the file with no header, as with pandas' header=None",
    reorder=_reorder,
)
