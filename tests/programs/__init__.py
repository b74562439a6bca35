"""Solutions for the checker to test. They share nothing with it."""

import ctypes
import subprocess
from pathlib import Path

Rolls = ctypes.c_int * 10


def compiled(name, folder):
    """The `best_score` of a C file here, built in `folder`."""
    source = Path(__file__).parent / f"{name}.c"
    library = Path(folder) / f"{name}.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return ctypes.CDLL(str(library)).best_score
