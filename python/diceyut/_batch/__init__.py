"""Many games at once: from the user's container to Rust, and from its answers to a frame."""

from .session import Options

__all__ = ["Options"]
