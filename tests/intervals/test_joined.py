"""Joining the steps of a long ranking leaves each resample's value where it was."""

import numpy as np
import pytest

import prmetrics as pm
from prmetrics.inputs.cases import Cases
from prmetrics.intervals.cells import joined
from prmetrics.intervals.cells.scores import StepCells
from prmetrics.metrics.table import METRICS

RNG = np.random.default_rng(0)
SIZE = 40_000
Y, NOISE = RNG.random(SIZE) < 0.3, RNG.normal(size=SIZE)
SCORES = 2 * Y + NOISE
POPULATIONS = {
    "ordinary": Cases(Y, (SCORES,)),
    "chance": Cases(Y, (NOISE,)),
    "mostly positive": Cases(~Y, (-SCORES,)),
    "a few wrong labels": Cases(Y ^ (np.arange(SIZE) < 10), (9 * Y + NOISE,)),
    "one large tie": Cases(Y, (np.where(np.abs(SCORES - 1) < 0.5, 1, SCORES),)),
    "rounded": Cases(Y, (SCORES.round(4),)),
    "lopsided weights": Cases(Y, (SCORES,), np.exp(RNG.normal(0, 2, SIZE))),
}


@pytest.mark.parametrize("name", POPULATIONS)
@pytest.mark.parametrize("area", ["average_precision", "auroc"])
def test_a_resample_moves_by_far_less_than_the_resamples_vary(name, area):
    cases = POPULATIONS[name]
    draws = np.random.default_rng(1).exponential(size=(30, SIZE))
    draws *= 1 if cases.mass is None else cases.mass
    exact = StepCells(cases)
    fewer = joined.fewer_cells(exact)
    assert fewer.count < exact.count / 3

    def values(cells):
        totals = np.array([np.bincount(cells.of_row, each, cells.count) for each in draws])
        return cells.values(METRICS[area], cells.accumulated(totals))

    assert np.abs(values(fewer) - values(exact)).max() < 0.05 * values(exact).std()


@pytest.mark.parametrize("options", [{}, {"groups": np.arange(SIZE) // 4}], ids=["rows", "groups"])
def test_the_interval_is_that_of_every_step(monkeypatch, options):
    found = pm.interval("average_precision", Y, SCORES, **options)
    monkeypatch.setattr(joined, "MANY_STEPS", SIZE)
    expected = pm.interval("average_precision", Y, SCORES, **options)
    assert found.value == expected.value
    luck = (expected.high - expected.low) / 10  # The two have different draws.
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high), abs=luck)


def test_a_perfect_ranking_still_allows_for_an_unseen_case():
    found = pm.interval("average_precision", Y, 20 * Y + NOISE)
    assert 0.99 < found.low < found.high == pytest.approx(1, abs=1e-12)


def test_two_models_are_compared_at_every_step(monkeypatch):
    rival = SCORES + np.random.default_rng(2).normal(0, 0.003, SIZE)
    found = pm.compare(Y, SCORES, rival, metric="auroc", resamples=50)
    monkeypatch.setattr(joined, "MANY_STEPS", SIZE)
    assert pm.compare(Y, SCORES, rival, metric="auroc", resamples=50) == found
