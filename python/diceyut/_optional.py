"""Access to the packages that only some features need."""

import importlib
import sys


def require(package: str, feature: str) -> None:
    """Import `package`, or raise an ImportError that names `feature` and how to install it."""
    try:
        importlib.import_module(package)
    except ImportError as error:
        hint = f'pip install {package}, or pip install "diceyut[notebook]"'
        raise ImportError(f"{feature} needs {package}: {hint}", name=package) from error


def is_from(value: object, package: str, *classes: str) -> bool:
    """Whether `value` is an instance of one of the named classes of `package`.

    This never imports the package: if it is not loaded, no instance of its classes can exist.
    """
    module = sys.modules.get(package)
    if module is not None:
        for name in classes:
            if isinstance(value, getattr(module, name, ())):
                return True
    return False
