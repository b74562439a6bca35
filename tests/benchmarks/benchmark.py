"""Time diceyut against its rivals in one run, check the answers, and print each target.

Arguments name the parts to run; without any, all of them run. A missed target is a failure.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.append(str(Path(__file__).parents[1]))

import rival
from classic import classic
from command_line import command_line
from costs import costs, growth
from endings import endings
from inputs import inputs
from logs import logs
from patterns import patterns
from play import play
from searches import long_games
from sizes import sizes
from strategies import strategies
from timing import VERDICTS, reseed

PARTS = [
    classic,
    inputs,
    sizes,
    command_line,
    play,
    logs,
    costs,
    growth,
    endings,
    long_games,
    patterns,
    strategies,
]


def main(names):
    parts = {part.__name__: part for part in PARTS}
    for name in names:
        if name not in parts:
            sys.exit(f"there is no part {name!r}; choose from {', '.join(parts)}")

    # Compile the rival before anything is timed.
    rival.best_score([1] * 10)
    python = sys.version.split()[0]
    cores = os.cpu_count()
    print(f"Python {python}, NumPy {np.__version__}, pandas {pd.__version__}, {cores} cores")
    for name in names or parts:
        reseed()
        parts[name]()
    if not all(VERDICTS):
        sys.exit(f"\n{VERDICTS.count(False)} of {len(VERDICTS)} targets were missed")


if __name__ == "__main__":
    main(sys.argv[1:])
