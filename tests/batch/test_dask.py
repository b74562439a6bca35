"""The Dask recipe, on worker processes."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import diceyut


def test_map_partitions_over_parquet(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (9000, 10))).add_prefix("r")
    frame.index = pd.Index(np.arange(9000), name="game")
    for number, part in enumerate([frame[:5000], frame[:0], frame[5000:]]):
        part.to_parquet(tmp_path / f"part{number}.parquet")
    games = dd.read_parquet(tmp_path)
    solver = diceyut.Solver()
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        assert games.map_partitions(len).compute().tolist() == [5000, 0, 4000]
        scores = games.map_partitions(
            diceyut.best_scores, threads=1, progress=False, meta=(None, "Int64")
        ).compute()
        analysis = games.map_partitions(solver.analyze, meta=solver.analyze(frame[:0])).compute()
    pd.testing.assert_series_equal(scores, diceyut.best_scores(frame))
    pd.testing.assert_frame_equal(analysis, solver.analyze(frame))
    with pytest.raises(TypeError, match="map_partitions"):
        diceyut.best_scores(games)
