"""Many games at once. Imports run one way: results → run → sources → columns and headers."""
