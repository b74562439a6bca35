"""A log's rolls."""

from __future__ import annotations

from typing import Any

import pandas as pd

from .. import _native
from .._native import Solver, shown
from .cells import CodedColumn, Meaning, distinct, is_missing

_MOST_FACES = 20


def read_rolls(column: pd.Series[Any], solver: Solver | None) -> CodedColumn:
    faces = _MOST_FACES if solver is None else solver.faces

    def meaning(value: Any) -> Meaning:
        if is_missing(value):
            return None
        try:
            [roll] = _native.read_rolls([value], faces)
        except (ValueError, TypeError):
            return f"{shown(value)} is not a roll; use a whole number from 1 to {faces}"
        return roll

    return distinct(column).read(meaning)
