"""Cells for a ranking.

Each class has a *block* of cells, with a *place* in it for each stretch of scores, highest first.
The blocks lie end to end in one row of totals.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...inputs.arrays import Array
from ...inputs.cases import Cases
from ...metrics.areas import pair_share, step_area
from ...metrics.curve import curve_of, from_totals
from ...metrics.table import Metric
from .base import NEGATIVE, ON_A_RESAMPLE, POSITIVE, Cells

TIED_NEGATIVE = 2  # A third block, after those of the two classes.


def _cell(block: Any, place: Any, places: int) -> Any:
    whole_blocks_before = block * places
    return whole_blocks_before + place


def _unseen_cells(places: int, top_for_a_negative: int = 0) -> Array:
    """The cell at the BOTTOM and the one at the TOP, for a negative and then for a positive."""
    bottom = places - 1
    negative = [_cell(NEGATIVE, place, places) for place in (bottom, top_for_a_negative)]
    positive = [_cell(POSITIVE, place, places) for place in (bottom, 0)]
    return np.array([negative, positive])


class StepCells(Cells):
    """For the areas. Each positive's score is a step, and a row joins the first step to flag it.

    If the positives score 0.9 and 0.6, each block has these places:

        0 a spare, above all    1 from 0.9 up    2 from 0.6 up to 0.9    3 below 0.6

    Any negatives that score just the same as their step get a third block, which AUROC needs.
    """

    def __init__(self, cases: Cases) -> None:
        positive = cases.truth
        (scores,) = cases.outputs
        steps = np.unique(scores[positive])
        steps_reached = np.searchsorted(steps, scores, side="right")
        steps_missed = len(steps) - steps_reached
        block = np.where(positive, POSITIVE, NEGATIVE)
        if len(steps):
            own_step = steps[steps_reached - 1]
            block[~positive & (scores == own_step)] = TIED_NEGATIVE

        places = len(steps) + 2  # with the spare above, and one for the scores below every step
        self._lay_out(cases, block, 1 + steps_missed, places)

    def _lay_out(self, cases: Cases, block: Array, place: Array, places: int) -> None:
        self.cases, self.places = cases, places
        self._blocks = 3 if np.any(block == TIED_NEGATIVE) else 2
        self.count = self._blocks * places
        self.of_row = _cell(block, place, places)
        # A negative in place 1 is flagged with the first positives, which is as bad as the top.
        self.unseen = _unseen_cells(places, top_for_a_negative=1)

    def observed(self, metric: Metric) -> float:
        return float(metric.of(curve_of(self.cases)))

    def accumulated(self, totals: Array) -> Array:
        """The blocks become FP, TP and the ties at each step, once for all the metrics."""
        negatives, positives, *tied = np.split(totals, self._blocks, axis=1)
        fp, tp = sum(tied, negatives).cumsum(axis=1), positives.cumsum(axis=1)
        return np.hstack([fp, tp, *tied])

    def _metric_of(self, metric: Metric, totals: Array) -> Any:
        fp, tp, *tied = np.split(totals, self._blocks, axis=1)
        return metric.of(ManySteps(tp, fp, tied[0] if tied else 0))


class ManySteps(NamedTuple):
    """Stands in for a `Curve` for each resample, but holds only what the areas need.

    There is a row for each resample, and a column for each step, highest first. In the first
    column there may be nothing flagged yet, and in the last everything is.
    """

    tp: Array  # running totals, so the last column holds all the positives
    fp: Array
    tied: Any  # the negatives that score just the step, or 0 if there are none

    @property
    def average_precision(self) -> Any:
        return step_area(self.tp, self.fp)

    @property
    def auroc(self) -> Any:
        return pair_share(self.tp, self.fp, self.tied, negatives=self.fp[:, -1:])

    def at_prevalence(self, share: float) -> ManySteps:
        """Each resample restated, as by `Confusion.at_prevalence`."""
        has_negatives = self.fp[:, -1:] > 0
        tp = np.where(has_negatives, self.tp, np.nan)  # With none, there is nothing to restate.
        weight = tp[:, -1:] / np.where(has_negatives, self.fp[:, -1:], 1) * (1 - share) / share
        return ManySteps(tp, self.fp * weight, self.tied * weight)


class CurveCells(Cells):
    """A cell for each class at every score, for a metric that may look at any threshold.

    The blocks are as in `StepCells`, with every score for a step.
    """

    def __init__(self, cases: Cases) -> None:
        positive = cases.truth
        (scores,) = cases.outputs
        ascending, rank = np.unique(scores, return_inverse=True)
        dtype = scores.dtype if scores.dtype.kind == "f" else float
        self._thresholds = np.concatenate([[np.inf], ascending[::-1], [-np.inf]]).astype(dtype)

        self.cases = cases
        places = len(self._thresholds)  # with a spare at each end, for the unseen case
        scores_above = len(ascending) - 1 - rank
        self.count = 2 * places
        self.of_row = _cell(np.where(positive, POSITIVE, NEGATIVE), 1 + scores_above, places)
        self.unseen = _unseen_cells(places)

    def observed(self, metric: Metric) -> float:
        return float(metric.of(curve_of(self.cases)))

    def _metric_of(self, metric: Metric, totals: Array) -> Any:
        values = []
        for negatives, positives in totals.reshape(len(totals), 2, -1):
            used = negatives + positives > 0
            tp, fp = positives[used].cumsum(), negatives[used].cumsum()
            try:
                values.append(metric.of(from_totals(self._thresholds[used], tp, fp)))
            except Exception as error:
                error.add_note(ON_A_RESAMPLE)
                raise
        return values
