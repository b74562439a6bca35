"""The two textbook methods on the classic game, native, to compare a solution against."""

from ._native import backtrack, enumerate_orders

__all__ = ["backtrack", "enumerate_orders"]
