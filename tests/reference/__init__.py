"""Slow solvers in pure Python, which share no code with the extension."""
