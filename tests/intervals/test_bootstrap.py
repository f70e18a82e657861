import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from rankings import rankings
from scipy.stats import ks_2samp

import prmetrics as pm
from prmetrics.inputs.cases import Cases
from prmetrics.intervals import resampling
from prmetrics.intervals.cells.losses import LossCells
from prmetrics.intervals.cells.scores import CurveCells, StepCells
from prmetrics.intervals.units import Units
from prmetrics.metrics.losses import LOSSES
from prmetrics.metrics.table import METRICS

RESAMPLES = 1500


@given(rankings())
def test_a_tally_of_cells_gives_the_areas_of_the_repeated_rows(case):
    expected = pm.curve(case.y, case.scores, sample_weight=case.weights)
    for make in StepCells, CurveCells:
        made = make(Cases(case.y == 1, (case.scores,)))
        totals = made.accumulated(np.bincount(made.of_row, case.weights, made.count)[None, :])
        for area in [metric for metric in METRICS.values() if metric.needs == "scores"]:
            restated = area._replace(function=lambda k, area=area: area.of(k.at_prevalence(0.1)))
            for metric in area, restated:
                assert made.values(metric, totals) == pytest.approx(metric.of(expected), abs=1e-12)


def bootstrap(y, scores, groups, resamples, rng):
    models = [StepCells(Cases(y, (each,))) for each in scores]
    units = Units(Cases(y, scores, groups=groups), models)
    metrics = [METRICS["average_precision"]]
    return resampling.bootstrap(units, metrics, resamples, np.random.default_rng(rng))[0]


def patients(rows, prevalence):
    """Groups of unequal size whose rows are alike, scored by two related models."""
    rng = np.random.default_rng(0)
    groups = np.unique(rng.integers(rows // 4, size=rows), return_inverse=True)[1]
    y, shared = pm.datasets.binormal(1.5).sample(rows // 4, prevalence, rng=rng, exact=True)
    a, b = (shared[groups] + rng.normal(0, 0.4, (2, rows))).round(1)
    return y[groups] == 1, a, b, groups


def naive_resamples(groups):
    rng = np.random.default_rng(1)
    for _ in range(RESAMPLES):
        count = groups.max() + 1
        times = np.bincount(rng.integers(count, size=count), minlength=count)
        yield np.repeat(np.arange(len(groups)), times[groups])


@pytest.mark.filterwarnings("ignore:.*so unequal in size")
@pytest.mark.parametrize(
    ("rows", "prevalence", "grouped"), [(160, 0.3, False), (1200, 0.03, False), (320, 0.3, True)]
)
def test_agrees_in_distribution_with_a_naive_bootstrap(rows, prevalence, grouped):
    y, a, b, groups = patients(rows, prevalence)
    naive_a, naive_b = np.transpose(
        [
            [pm.average_precision(y[drawn], scores[drawn]) for scores in (a, b)]
            for drawn in naive_resamples(groups if grouped else np.arange(rows))
        ]
    )
    groups = groups if grouped else None
    alone = bootstrap(y, (a,), groups, RESAMPLES, 2)
    paired = bootstrap(y, (a, b), groups, RESAMPLES, 3)
    assert ks_2samp(alone, naive_a).pvalue > 1e-4
    assert ks_2samp(paired, naive_a - naive_b).pvalue > 1e-4

    options = {"groups": groups, "resamples": RESAMPLES, "level": 0.9}
    for estimate, draws in [
        (pm.ap_interval(y, a, method="bootstrap", rng=2, **options), alone),
        (pm.compare(y, a, b, method="bootstrap", rng=3, **options), paired),
    ]:
        assert [estimate.low, estimate.high] == pytest.approx(np.quantile(draws, [0.05, 0.95]))


@pytest.mark.parametrize("metric", ["precision", "recall", "specificity"])
def test_ratios_by_group_agree_with_a_naive_bootstrap(metric):
    y, scores, _, groups = patients(600, 0.3)
    flags = scores > 1
    trials = {"precision": flags, "recall": y, "specificity": ~y}[metric]
    naive = [(y == flags)[drawn][trials[drawn]].mean() for drawn in naive_resamples(groups)]
    estimate = pm.interval(metric, y, flags, groups=groups, method="bootstrap")
    expected = np.quantile(naive, [0.025, 0.975])
    # The difference between two such ends has a standard error of 0.09 standard deviations.
    assert [estimate.low, estimate.high] == pytest.approx(expected, abs=0.35 * np.std(naive))


@pytest.mark.parametrize("grouped", [False, True])
def test_the_batch_size_does_not_change_the_result(grouped, monkeypatch):
    y, a, _, groups = patients(1200, 0.03)
    arguments = y, (a,), groups if grouped else None, 101, 0
    expected = bootstrap(*arguments)
    monkeypatch.setattr(resampling, "BATCH_SIZE", 1)
    np.testing.assert_allclose(bootstrap(*arguments), expected, rtol=0, atol=1e-14)


@pytest.mark.parametrize("grouped", [False, True])
def test_memory_does_not_grow_with_the_resamples(grouped):
    y, scores = pm.datasets.binormal().sample(2000, 0.3, rng=0)
    groups = np.arange(2000) // 2 if grouped else None

    def peak(resamples):
        tracemalloc.start()
        pm.ap_interval(y, scores, method="bootstrap", groups=groups, resamples=resamples, rng=0)
        bytes_used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return bytes_used

    assert peak(4000) < 1.1 * peak(800)


@pytest.mark.parametrize("name", ["brier", "log_loss"])
def test_the_bands_of_a_loss_are_too_fine_to_move_a_resample(name):
    rng = np.random.default_rng(0)
    y, risk = rng.random(2000) < 0.3, rng.beta(0.5, 0.5, 2000)
    cells = LossCells(Cases(y, (risk,)))
    # A resample that favours the high risks shows any that share a cell with lower ones.
    weights = risk**2 * rng.gamma(1, size=2000)
    totals = np.bincount(cells.of_row, weights, cells.count)[None, :]
    expected = np.average(LOSSES[name](y, risk), weights=weights)
    assert cells.values(METRICS[name], totals) == pytest.approx(expected, rel=1e-4)


def test_a_resample_with_no_negatives_cannot_be_restated():
    cells = StepCells(Cases(np.array([True, True, False]), (np.array([3, 1, 2]),)))
    totals = np.bincount(cells.of_row, [2, 1, 0], cells.count)[None, :]
    area = METRICS["average_precision"]
    restated = area._replace(function=lambda k: area.of(k.at_prevalence(0.1)))
    assert np.isnan(cells.values(restated, totals)).all()
