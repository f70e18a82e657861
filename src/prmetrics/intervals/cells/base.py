"""What the cells of every sort of metric can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from ...inputs.arrays import Array
from ...inputs.cases import Cases
from ...metrics.table import Metric

BOTTOM, TOP = 0, 1  # An unseen score is at one end of the ranking or the other.
NEGATIVE, POSITIVE = 0, 1
ON_A_RESAMPLE = "This was on a resample. The function must give a number for any of them."


class Cells(ABC):
    """The cells of one model."""

    cases: Cases
    count: int
    of_row: Array  # each row's cell
    # The cells that an unseen case might fall in: a row for each true class, and a column for each
    # way that the model might treat it, such as BOTTOM and TOP, or passed and flagged.
    unseen: Array

    @abstractmethod
    def observed(self, metric: Metric) -> float:
        """The metric of the test set itself."""

    @abstractmethod
    def _metric_of(self, metric: Metric, totals: Array) -> Any: ...

    def values(self, metric: Metric, totals: Array) -> Array:
        """The metric of each row of totals."""
        with np.errstate(invalid="ignore"):  # A resample may lack a class.
            return np.asarray(self._metric_of(metric, totals), float)

    def one_case_in(self, cells: Array) -> Array:
        """A row of totals for each of these cells, if it held the only case."""
        table = np.zeros((self.count, len(cells)))
        table[cells, np.arange(len(cells))] = 1
        return self.accumulated(table.T)

    def accumulated(self, totals: Array) -> Array:
        """Rows of totals, as running totals if the metrics read those. They can still be added."""
        return totals

    def pooled(self, table: Any) -> Any:
        """A table with a row for each cell, added up further if the metrics need less than that."""
        return table

    def near(self, label: int, column: int) -> Array:
        """The rows at the same end of the ranking as the unseen case `unseen[label, column]`.

        The top is from the median positive's score up. The bottom is the lowest quarter of all
        the cases, less any that are at the top.
        """
        (scores,) = self.cases.outputs
        of_positives = np.sort(scores[self.cases.truth])
        is_high = np.zeros(len(scores), bool)
        if len(of_positives):
            is_high = scores >= of_positives[len(of_positives) // 2]
        if column == TOP:
            return is_high
        # The lowest quarter is by weight, since the low scores may be the thinly sampled ones.
        quarter = np.quantile(scores, 0.25, weights=self.cases.mass, method="inverted_cdf")
        return np.asarray((scores <= quarter) & ~is_high)
