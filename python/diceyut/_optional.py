"""Packages that only some features need."""

import importlib
import sys


def require(package: str, feature: str) -> None:
    """Import `package`, or say how to get it."""
    try:
        importlib.import_module(package)
    except ImportError as error:
        mend = f'pip install {package}, or pip install "diceyut[notebook]"'
        raise ImportError(f"{feature} needs {package}: {mend}", name=package) from error


def is_from(value: object, package: str, *classes: str) -> bool:
    """Test a type without importing its package: if that is not loaded, no such value exists."""
    return isinstance(value, tuple(getattr(sys.modules.get(package), name, ()) for name in classes))
