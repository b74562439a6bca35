"""Slow solvers in pure Python. They take nothing from the extension."""
