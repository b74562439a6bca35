"""Native implementations of the classic game's two textbook methods, for comparison."""

from ._native import backtrack, enumerate_orders

__all__ = ["backtrack", "enumerate_orders"]
