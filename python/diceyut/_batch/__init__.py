"""Batches: passing the games in the user's container to Rust, and returning the results."""

from .session import Options

__all__ = ["Options"]
