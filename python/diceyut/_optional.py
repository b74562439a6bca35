"""Packages that only some features need."""

import importlib
import sys


def require(package: str, feature: str) -> None:
    """Import `package`, or say how to get it."""
    try:
        importlib.import_module(package)
    except ImportError as error:
        hint = f'pip install {package}, or pip install "diceyut[notebook]"'
        raise ImportError(f"{feature} needs {package}: {hint}", name=package) from error


def is_from(value: object, package: str, *classes: str) -> bool:
    """Test a type without importing its package: if that is not loaded, no such value exists."""
    module = sys.modules.get(package)
    if module is not None:
        for name in classes:
            if isinstance(value, getattr(module, name, ())):
                return True
    return False
