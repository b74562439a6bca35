"""The one input layer of batches, logs and the command line, and the way back to the caller.

`read` tells containers apart and gives a `Table`. `names` says which of its columns are rolls, and
in which order. A batch hands the columns to Rust through `cells`, and a log reads them through
`distinct`. A result is a dict of `results`, which `to_pandas` or `to_polars` wraps.

Nothing is imported here, as the command line uses `names` without NumPy.
"""
