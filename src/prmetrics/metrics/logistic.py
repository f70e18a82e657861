"""The logistic regression behind the calibration slope and intercept, and its interval."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..inputs.arrays import Array
from ..inputs.cases import Cases
from ..inputs.messages import warn
from .estimates import Estimate, z_of

PLENTY = 100  # cases of each class, from which the sandwich formula is enough


class Fit(NamedTuple):
    coefficients: Array
    risk: Array  # each row's fitted probability
    curvature: Array  # of the total log loss, at the coefficients


def last_coefficient(
    cases: Cases, inputs: Array, offset: Array, guess: list[float], level: float
) -> Estimate:
    """Fit log odds of `offset + inputs @ coefficients`, and put an interval on the last one.

    A good `guess` at the coefficients only makes the search shorter.
    """
    is_plain = cases.groups is None and cases.weights is None
    has_plenty = min(cases.number_in(cases.truth), cases.number_in(~cases.truth)) >= PLENTY
    method = "sandwich" if is_plain and has_plenty else "jackknife"

    mass = np.ones(len(offset)) if cases.mass is None else cases.mass.astype(float)
    fit = _best_fit(cases.truth, inputs, offset, mass, guess)
    if fit is None:
        warn("The calibration could not be fitted. Read the calibration plot.")
        return Estimate(math.nan, math.nan, math.nan, level, method)

    # How far a surprise of 1, in a case of weight 1, would pull the coefficient.
    leverage = np.einsum("ri,i", inputs, np.linalg.inv(fit.curvature)[-1])
    if method == "sandwich":
        pulls = leverage * (cases.truth - fit.risk)
        reach = z_of(level) * math.sqrt(np.sum(mass * pulls**2))
    else:
        reach = _jackknife_reach(cases, inputs, fit, level)
    if cases.weights is not None:
        # A thin sample may hold none of the heavy surprises. Allow for those that the fit expects.
        spreads = fit.risk * (1 - fit.risk) * _weight_of_a_surprise(cases, cases.weights, fit.risk)
        expected = mass @ (spreads * leverage**2)
        reach = max(reach, z_of(level) * math.sqrt(expected))
    value = float(fit.coefficients[-1])
    return Estimate(value, value - reach, value + reach, level, method)


def _weight_of_a_surprise(cases: Cases, weights: Array, risk: Array) -> Array:
    """A surprise is a negative where the risk is high, or a positive where it is low."""
    if not cases.is_sampled_by_class:
        return weights
    of_negatives, of_positives = weights[~cases.truth][0], weights[cases.truth][0]
    return np.asarray(risk * of_negatives + (1 - risk) * of_positives)


def _jackknife_reach(cases: Cases, inputs: Array, fit: Fit, level: float) -> float:
    """From how far the last coefficient moves when each case, or group, is left out in turn."""
    from scipy.special import stdtrit  # the quantiles of Student's t

    weights = np.ones(len(inputs)) if cases.weights is None else cases.weights
    copies = np.ones(len(inputs)) if cases.counts is None else cases.counts
    gradients = inputs * (weights * (cases.truth - fit.risk))[:, None]
    spreads = weights * fit.risk * (1 - fit.risk)
    # Each row's part of the curvature: its spread, times each pair of its inputs.
    curvatures = spreads[:, None, None] * inputs[:, :, None] * inputs[:, None, :]
    if cases.groups is not None:
        gradients = _by_group(cases.groups, gradients * copies[:, None])
        curvatures = _by_group(cases.groups, curvatures * copies[:, None, None])
        copies = np.ones(len(gradients))

    count = copies.sum()
    if count < 2:
        return math.nan
    try:  # One step of Newton's method stands in for each refit.
        moves = np.linalg.solve(fit.curvature - curvatures, gradients[:, :, None])[:, -1, 0]
    except np.linalg.LinAlgError:  # Without one of them, there is no fit.
        return math.nan
    squares = copies @ moves**2
    if squares == 0:  # The groups are copies of each other, and show nothing of the spread.
        return math.nan
    # If a few moves make up most of the variance, it is as uncertain as that of a few cases.
    # Satterthwaite's degrees of freedom, 2 * mean**2 / variance, say how few. For a sum of squared
    # moves, the sum of their fourth powers estimates the variance, erring high. Johnson and Rust
    # (1992, Journal of Educational Statistics 17, 175-190) use this ratio for the jackknife too,
    # with a factor that rises to 3.16 in place of the 2: see `DoFCorrection` in R's EdSurvey.
    freedom = min(count - 1, 2 * squares**2 / (copies @ moves**4))
    return float(stdtrit(freedom, (1 + level) / 2) * math.sqrt(squares * (count - 1) / count))


def _by_group(groups: Array, values: Array) -> Array:
    totals = np.zeros((groups.max() + 1, *values.shape[1:]))
    np.add.at(totals, groups, values)
    return totals


def _best_fit(
    positive: Array, inputs: Array, offset: Array, mass: Array, guess: list[float]
) -> Fit | None:
    """The coefficients with the least log loss, or None if SciPy's search does not settle."""
    from scipy.optimize import minimize  # Only calibration needs it, and it is slow to load.
    from scipy.special import expit

    share = mass / mass.sum()  # A mean loss suits the same tolerance for any amount of data.
    against_the_truth = np.where(positive, -1.0, 1.0)

    # These sums use `einsum`, since `@` would keep every core busy, and be no quicker.
    @lru_cache(maxsize=1)  # SciPy asks for the loss and its two derivatives at each point.
    def at(*coefficients: float) -> tuple[Array, Array]:
        log_odds = offset + np.einsum("ri,i", inputs, coefficients)
        return log_odds, expit(log_odds)

    def loss_and_gradient(coefficients: Array) -> tuple[float, Array]:
        log_odds, risk = at(*coefficients)
        surprise = np.logaddexp(0, against_the_truth * log_odds)
        return float(np.sum(share * surprise)), np.einsum("r,ri", share * (risk - positive), inputs)

    def curvature(coefficients: Array) -> Array:
        _, risk = at(*coefficients)
        return np.asarray(np.einsum("r,ri,rj", share * risk * (1 - risk), inputs, inputs))

    search = minimize(
        loss_and_gradient, guess, jac=True, hess=curvature, method="trust-exact", tol=1e-12
    )
    # At the very bottom the loss is too flat to guide the search, so take one step by its slope.
    try:
        last_step = -np.linalg.solve(search.hess, search.jac)
    except np.linalg.LinAlgError:
        return None
    has_settled = np.abs(np.einsum("ri,i", inputs, last_step)).max() < 1e-3  # in log odds
    if not has_settled:
        return None
    best = search.x + last_step
    return Fit(best, at(*best)[1], curvature(best) * mass.sum())
