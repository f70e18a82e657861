"""One function for each method. Each gives the two `Ends` of every metric that it is asked for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..inputs.arrays import Array
from ..inputs.cases import Cases
from ..inputs.checks import Seed, fraction, generator_of, whole_number
from ..inputs.messages import taking_notes
from ..metrics import shares
from ..metrics.delong import delong_variance
from ..metrics.estimates import z_of
from ..metrics.evidence import how_many, rows_of
from ..metrics.table import Metric
from . import resampling
from .cells import Cells
from .cells.joined import fewer_cells
from .units import Units

OFTEN_UNDEFINED = (
    "The metric is undefined on too many resamples to have an interval. "
    "Use a function that gives a number for any test set."
)


@dataclass
class Settings:
    method: str = "cautious"
    level: float = 0.95
    resamples: int = 2000
    rng: Seed = 0

    def __post_init__(self) -> None:
        self.level = fraction(self.level, "level")
        self.resamples = whole_number(self.resamples, "resamples", 2)

    @property
    def tail(self) -> float:
        """The share of results that lies beyond each end."""
        return (1 - self.level) / 2


class Question(NamedTuple):
    """Metrics that can share one set of resamples, and their values on the test set."""

    cases: Cases
    models: Sequence[Cells]
    metrics: Sequence[Metric]
    values: Sequence[float]


class Ends(NamedTuple):
    low: float = math.nan
    high: float = math.nan
    notes: tuple[str, ...] = ()  # reasons to doubt them
    resamples: int = 0  # how many were drawn


def cautious(question: Question, settings: Settings) -> list[Ends]:
    """The low end of the lowered resamples, and the high end of the raised ones."""
    units, resamples, generator = _economised(question, settings)
    if units.work > resampling.HUGE:  # `_near_the_lowest` keeps the level with few draws.
        resamples = resampling.fewest(settings.resamples)
    all_lowered, all_raised = resampling.cautious_bootstrap(
        question.cases, units, question.metrics, resamples, generator
    )

    ends = []
    for value, lowered, raised in zip(question.values, all_lowered, all_raised, strict=True):
        low = _near_the_lowest(lowered, settings.tail)
        high = _near_the_highest(raised, settings.tail)
        if math.isnan(low) or math.isnan(high):
            ends.append(Ends(notes=(OFTEN_UNDEFINED,), resamples=resamples))
            continue
        if len(question.models) == 1:
            low = _without_upward_bias(low, value, usual=float(np.nanmean(lowered)))
        ends.append(Ends(min(low, value), max(high, value), resamples=resamples))
    return ends


def _near_the_lowest(values: Array, tail: float) -> float:
    """The value with this share below it. One that is undefined might be any, so it goes first."""
    undefined = np.isnan(values)
    ascending = np.append(values[undefined], np.sort(values[~undefined]))
    # The k-th lowest of n draws leaves, on average, k / (n + 1) of the chance below it.
    k = max(1, round(tail * (len(values) + 1)))
    return float(ascending[k - 1])


def _near_the_highest(values: Array, tail: float) -> float:
    """The same, seen in a mirror."""
    return -_near_the_lowest(-values, tail)


def _without_upward_bias(low: float, value: float, usual: float) -> float:
    """Near chance, AP runs high, and so do its resamples. The low end must not follow them."""
    resamples_run_high = usual > value
    if resamples_run_high and value > 0 and low > 0:
        return low * (value / usual)
    return low


def bootstrap(question: Question, settings: Settings) -> list[Ends]:
    """The percentile bootstrap, in full however large the data."""
    generator = generator_of(settings.rng)
    units = Units(question.cases, question.models)
    values = resampling.bootstrap(units, question.metrics, settings.resamples, generator)
    return _percentiles(values, question, settings)


def quick_bootstrap(question: Question, settings: Settings) -> list[Ends]:
    """The same, but on large data it economises as the cautious bootstrap does."""
    units, resamples, generator = _economised(question, settings)
    values = resampling.bootstrap(units, question.metrics, resamples, generator)
    return _percentiles(values, question, settings)


def adjusted_bootstrap(question: Question, settings: Settings) -> list[Ends]:
    """The same for two columns of decisions, with one more disagreement each way."""
    units, resamples, generator = _economised(question, settings)
    values = resampling.adjusted_bootstrap(
        question.cases, units, question.metrics, resamples, generator
    )
    return _percentiles(values, question, settings)


def _economised(question: Question, settings: Settings) -> tuple[Units, int, np.random.Generator]:
    generator = generator_of(settings.rng)
    models = question.models
    if len(models) == 1:  # Two models may differ only within the steps that would be joined.
        models = [fewer_cells(models[0])]
    units = Units(question.cases, models)
    resamples = resampling.economise(units, settings.resamples, generator)
    return units, resamples, generator


def _percentiles(all_values: Array, question: Question, settings: Settings) -> list[Ends]:
    """The middle of each metric's resampled values."""
    ends = []
    for metric, values in zip(question.metrics, all_values, strict=True):
        defined = ~np.isnan(values)
        low = high = math.nan
        if defined.any():
            low, high = np.quantile(values[defined], [settings.tail, 1 - settings.tail]).tolist()
        notes = _left_out(defined, metric) + _no_width(low, high, "bootstrap")
        ends.append(Ends(low, high, notes, len(values)))
    return ends


def bonett_price(question: Question, settings: Settings) -> list[Ends]:
    """For the difference between two shares of the same cases, such as two recalls."""
    cases = question.cases
    first_is_right, second_is_right = (decisions == cases.truth for decisions in cases.outputs)
    ends = []
    for metric, difference in zip(question.metrics, question.values, strict=True):
        rows = rows_of(cases, metric.rests_on[0])[0]
        disagreements = cases.number_in(rows & (first_is_right != second_is_right))
        low, high = shares.bonett_price_ends(
            difference, disagreements, cases.number_in(rows), z_of(settings.level)
        )
        ends.append(Ends(low, high))
    return ends


def delong(question: Question, settings: Settings) -> list[Ends]:
    """So many standard errors on each side of an AUROC, or of a difference between two."""
    (metric,), (value,) = question.metrics, question.values
    reach = z_of(settings.level) * math.sqrt(delong_variance(question.cases))
    if math.isnan(reach):
        return [Ends()]
    lowest = metric.lowest if len(question.models) == 1 else metric.lowest - metric.highest
    low, high = max(value - reach, lowest), min(value + reach, metric.highest)
    return [Ends(low, high, _no_width(low, high, "delong"))]


def wilson(question: Question, settings: Settings) -> list[Ends]:
    return _as_shares(shares.wilson_ends, question, settings)


def logit(question: Question, settings: Settings) -> list[Ends]:
    return _as_shares(shares.logit_ends, question, settings)


def binomial(question: Question, settings: Settings) -> list[Ends]:
    return _as_shares(shares.binomial_ends, question, settings)


def _as_shares(
    formula: Callable[[float, float, float], tuple[float, float]],
    question: Question,
    settings: Settings,
) -> list[Ends]:
    ends = []
    for metric, share in zip(question.metrics, question.values, strict=True):
        trials = how_many(question.cases, metric.rests_on[0])
        with taking_notes() as notes:
            low, high = formula(share, trials, z_of(settings.level))
        ends.append(Ends(low, high, tuple(notes)))
    return ends


def _left_out(defined: Array, metric: Metric) -> tuple[str, ...]:
    if defined.all():
        return ()
    lack = f"no {metric.rests_on[0]} case" if len(metric.rests_on) == 1 else "no value"
    return (f"{np.sum(~defined)} of {len(defined)} resamples had {lack} and were left out.",)


def _no_width(low: float, high: float, method: str) -> tuple[str, ...]:
    if low != high:
        return ()
    return (
        f"The {method} interval has no width here: it allows for no unseen case. Use the default.",
    )


METHODS = {
    "cautious": cautious,
    "bootstrap": bootstrap,
    "quick bootstrap": quick_bootstrap,
    "adjusted bootstrap": adjusted_bootstrap,
    "bonett-price": bonett_price,
    "delong": delong,
    "wilson": wilson,
    "logit": logit,
    "binomial": binomial,
}
