"""Calibration: of the cases that are given a probability, is that share positive?"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..display import decimals
from ..inputs.arrays import Array
from ..inputs.cases import Cases, with_probabilities
from ..inputs.checks import whole_number
from ..inputs.messages import warn
from .estimates import Estimate
from .evidence import too_few
from .logistic import last_coefficient
from .shares import wilson

LEVEL = 0.95


def calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: object = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    bands: int = 10,
) -> Calibration:
    """Set probabilities against what happened, in `bands` of about equal size. Ties stay together.

    `groups`, `sample_weight` and `counts` are as in `interval`. If the slope or the intercept
    cannot be fitted it is NaN, and a `MetricWarning` says why. Few cases or groups of a class
    bring a warning too.

    >>> from prmetrics.datasets import flchain
    >>> data = flchain()
    >>> print(calibration(data.y_true, data.scores["weighted"]))
    slope      1.050 (0.980 to 1.119)
    intercept -1.951 (-2.026 to -1.876)
    """
    bands = whole_number(bands, "bands", 1)
    columns = {"groups": groups, "sample_weight": sample_weight, "counts": counts}
    return calibration_of(
        with_probabilities(y_true, {"y_prob": y_prob}, pos_label, **columns), bands
    )


@dataclass(frozen=True)
class Calibration:
    """How probabilities compare with what happened. Make one with `calibration`.

    For each band, `predicted` holds its mean probability, and `observed` an `Estimate` of its share
    of positives. The fits have one each too, `slope_interval` and `intercept_interval`. Those come
    from the sandwich formula if there are 100 independent cases of each class. With fewer, or with
    groups or weights, they come from the jackknife, which is wider.
    """

    predicted: tuple[float, ...]
    observed: tuple[Estimate, ...]
    slope_interval: Estimate
    intercept_interval: Estimate

    @property
    def slope(self) -> float:
        """The best multiplier for the log odds. Below 1, the probabilities are too extreme."""
        return self.slope_interval.value

    @property
    def intercept(self) -> float:
        """The best shift for the log odds, left unscaled. Below 0, the probabilities run high."""
        return self.intercept_interval.value

    def __str__(self) -> str:
        fits = {"slope": self.slope_interval, "intercept": self.intercept_interval}
        return "\n".join(f"{name:<9} {_text(estimate)}" for name, estimate in fits.items())


def calibration_of(cases: Cases, bands: int = 10) -> Calibration:
    cases = cases.present()
    (probability,) = cases.outputs
    most = min(bands, len(cases.truth))
    edges = np.quantile(
        probability, np.arange(1, most) / most, weights=cases.mass, method="inverted_cdf"
    )
    band = np.searchsorted(np.unique(edges), probability)  # Ties can make two edges one.
    occupied = np.flatnonzero(np.bincount(band))
    parts = [cases[band == each] for each in occupied]
    predicted = tuple(float(np.average(part.outputs[0], weights=part.mass)) for part in parts)
    observed = tuple(_share_positive(part) for part in parts)
    slope, intercept = _slope_and_intercept(cases)
    return Calibration(predicted, observed, slope, intercept)


def _share_positive(cases: Cases) -> Estimate:
    """Wilson's interval, with as many trials as the weights and groups are worth.

    Independent units of these sizes are worth `sum(size)**2 / sum(size**2)` units of equal size.
    """
    mass = np.ones(len(cases.truth)) if cases.mass is None else cases.mass.astype(float)
    if cases.groups is not None:
        squares: Array = np.bincount(cases.groups, mass) ** 2
    else:  # A row of many counts is that many cases, each with its own square.
        squares = mass if cases.weights is None else mass * cases.weights
    trials = float(mass.sum() ** 2 / squares.sum())
    return wilson(float(np.average(cases.truth, weights=cases.mass)) * trials, trials, level=LEVEL)


def _slope_and_intercept(cases: Cases) -> tuple[Estimate, Estimate]:
    """Each is a logistic regression of the truth on the log odds."""
    undefined = Estimate(math.nan, math.nan, math.nan, LEVEL, "sandwich")
    ruled_out = np.where(cases.truth, cases.outputs[0] == 0, cases.outputs[0] == 1)
    if wrong := cases.number_in(ruled_out):
        warn(
            "The calibration slope and intercept are undefined: the model was certain and wrong "
            f"about {wrong:,} of the cases. Read the calibration plot, or clip the probabilities "
            "away from 0 and 1 and say so."
        )
        return undefined, undefined
    is_certain = np.isin(cases.outputs[0], (0, 1))
    cases = cases[~is_certain]  # Certain and right, they add nothing to a fit.
    positive = cases.truth
    probability = cases.outputs[0].astype(float)
    if positive.all() or not positive.any():
        warn("The calibration slope and intercept are undefined: they need cases of each class.")
        return undefined, undefined

    log_odds = np.log(probability) - np.log1p(-probability)
    ones = np.ones(len(positive))
    for note in too_few(cases, ["positive", "negative"]):
        warn(note)
    # A first guess at the intercept: the shift that would put the overall odds right.
    shift = _overall_log_odds(positive, cases.mass) - _overall_log_odds(probability, cases.mass)
    intercept = last_coefficient(cases, ones[:, None], log_odds, [shift], LEVEL)
    of_positives, of_negatives = log_odds[positive], log_odds[~positive]
    if of_positives.min() >= of_negatives.max() or of_negatives.min() >= of_positives.max():
        warn("The calibration slope is undefined: the classes' probabilities do not overlap.")
        return undefined, intercept
    no_offset = np.zeros(len(positive))
    inputs = np.array([ones, log_odds]).T  # Each column stays in one piece, so its sums are quick.
    slope = last_coefficient(cases, inputs, no_offset, [shift, 1], LEVEL)
    return slope, intercept


def _overall_log_odds(chance: Array, weights: Array | None) -> float:
    happens, fails = np.average(chance, weights=weights), np.average(1 - chance, weights=weights)
    return float(np.log(happens) - np.log(fails))


def _text(estimate: Estimate) -> str:
    if math.isnan(estimate.value):
        return " undefined"
    return f"{decimals(estimate.value):>6} ({decimals(estimate.low)} to {decimals(estimate.high)})"
