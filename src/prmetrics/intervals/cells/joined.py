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
        self._lay_out(exact.cases, exact.block, joined[exact.place], int(joined[-1]) + 1)
        self._shifts: dict[Metric, Array] = {}

    def values(self, metric: Metric, totals: Array) -> Array:
        if metric not in self._shifts:
            test_set = np.bincount(self.of_row, self.cases.mass, self.count)[None, :]
            value = super().values(metric, self.accumulated(test_set))
            self._shifts[metric] = value - self.observed(metric)
        return np.asarray(super().values(metric, totals) - self._shifts[metric])


def _joined_places(exact: StepCells) -> Array:
    """The new number of each place."""
    cases = exact.cases
    mass = np.ones(len(cases.truth)) if cases.mass is None else cases.mass
    tp = np.bincount(exact.place, mass * cases.truth, exact.places).cumsum()
    fp = np.bincount(exact.place, mass * ~cases.truth, exact.places).cumsum()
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
