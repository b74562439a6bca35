"""Reading the tables of any library, and writing results in the caller's library.

Batches, logs and the command line all use this package. `read` turns any container into a `Table`,
and `names` decides which of its columns are rolls and in which order. A batch passes the columns to
Rust through `cells`, and a log reads them through `distinct`. A result is a dict of the column
types in `results`, which `to_pandas` or `to_polars` converts.

This file imports nothing, so that the command line can use `names` without loading NumPy.
"""
