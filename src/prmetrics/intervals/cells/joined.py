"""Fewer cells for the ranking of a large test set.

With 100,000 positives, the precision at one step is all but the same as at the next. So
neighbouring steps can share a place, and each resample has far fewer numbers to add up.
"""

import numpy as np

from ...inputs.arrays import Array
from ...metrics.table import Metric
from .base import Cells
from .scores import StepCells

MANY_STEPS = 5_000  # Past this many, neighbours are joined.
GROWTH = 0.02  # TP and FP each grow by about this share, at most, over the steps that are joined.


class JoinedCells(StepCells):
    """Joining shifts the test set's value and each resample's alike, so the shift is taken off."""

    def __init__(self, exact: StepCells) -> None:
        joined = _joined_places(exact)
        block, place = np.divmod(exact.of_row, exact.places)
        self._lay_out(exact.cases, block, joined[place], int(joined[-1]) + 1)
        self._shifts: dict[Metric, Array] = {}

    def values(self, metric: Metric, totals: Array) -> Array:
        if metric not in self._shifts:
            value = super().values(metric, _totals_of_the_test_set(self))
            self._shifts[metric] = value - self.observed(metric)
        return np.asarray(super().values(metric, totals) - self._shifts[metric])


def _totals_of_the_test_set(cells: StepCells) -> Array:
    return cells.accumulated(np.bincount(cells.of_row, cells.cases.mass, cells.count)[None, :])


def _joined_places(exact: StepCells) -> Array:
    """The new number of each place."""
    fp, tp, *_ = _totals_of_the_test_set(exact).reshape(-1, exact.places)
    with np.errstate(divide="ignore"):  # A total may be 0.
        rung = np.floor(np.log([tp, fp]) / GROWTH)  # Each rung is GROWTH above the last.
    # A place that takes either total to a new rung may be large, so it stays alone. So do the ends.
    is_alone = np.ones(exact.places, bool)
    is_alone[1:-1] = np.any(rung[:, 1:-1] != rung[:, :-2], axis=0)
    return np.append(0, np.cumsum(is_alone[1:] | is_alone[:-1]))


def fewer_cells(cells: Cells) -> Cells:
    if isinstance(cells, StepCells) and cells.places > MANY_STEPS:
        return JoinedCells(cells)
    return cells
