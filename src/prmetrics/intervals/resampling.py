"""The engine: the bootstrap and the cautious bootstrap of any metric, without sorting again.

It has three words. Take AP, on five images of three patients:

    patient   label   score   cell
    A         1       0.9     first positive
    B         0       0.8     negatives between the positives
    C         0       0.7     negatives between the positives
    A         1       0.6     second positive
    B         0       0.2     negatives below them

A **cell** holds rows that the metric cannot tell apart. The metric needs only each cell's total,
which here are 1, 2, 1 and 1.

A **unit** is what gets one random weight: a group if there are groups, or else a case. Here the
units are the patients. If A, B and C draw 0.5, 2 and 1, the totals become 0.5, 3, 0.5 and 2, and
the AP of those totals is one resampled value.

The **unseen case** is one that the test set might have held, but does not. The cautious bootstrap
adds about half of it to one cell. For the low end, that is the cell where it lowers the metric
most, such as that of a negative above every positive. For the high end, it is where it raises it
most. With groups it is a whole group. It weighs as much as the units that it might hide among.

**Why these weights?** The plain bootstrap draws the units again with repeats, so a unit's weight is
0, 1, 2 or more, with a mean and a variance of about 1. The cautious one draws it from Gamma(1),
which has that mean and variance but is never 0, so no resample loses a class. This is Rubin's
Bayesian bootstrap. Gamma draws add up: n cases together weigh Gamma(n), and so *half* a case has a
meaning too, Gamma(1/2). With 20 hits and no miss, the lowered recall is

    Gamma(20) / (Gamma(20) + Gamma(1/2))

whose low end is 0.88. With no unseen case it would be 1. With a whole one it would be 0.83, Clopper
and Pearson's bound, which covers more often than it must. The half lies between the two. It rests
on simulation, not proof: see `docs/coverage.md`.

Two models share the units and their weights, but each has its own cells. A resampled value is
then the first model's minus the second's.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..inputs.arrays import Array
from ..inputs.cases import Cases
from ..inputs.messages import log
from ..metrics.table import Metric
from .cells import Cells
from .units import Units
from .unseen import UNSEEN, lowering_and_raising

BATCH_SIZE = 128_000  # numbers held at once, however many resamples are asked for
LARGE = 25_000  # Past this many numbers to a resample, fewer resamples are drawn.
HUGE = 250_000  # Past this many, the cautious bootstrap draws its fewest.
SMALLEST_SHARE = 0.1  # of the resamples that were asked for
FEWEST_RESAMPLES = 200
BUNDLES = 5_000
BUNDLED_BATCH = 16  # resamples. The bundles' table is long, so it is read once for this many.
MANY_COPIES = 8  # With so many to a unit, dealing every copy would cost more than it saves.


def cautious_bootstrap(
    cases: Cases,
    units: Units,
    metrics: Sequence[Metric],
    resamples: int,
    generator: np.random.Generator,
) -> tuple[Array, Array]:
    """Resampled values, lowered by one unseen case, and raised by another.

    Each has a row for each metric, and a column for each resample.
    """
    unseen_cases = lowering_and_raising(cases, units, metrics)
    lowered = np.empty((len(metrics), resamples))
    raised = np.empty((len(metrics), resamples))
    # A unit's weight is drawn from Gamma(1), so the total weight of n copies is from Gamma(n).
    shapes = np.append(units.copies, UNSEEN)
    for batch in _batches(resamples, units):
        drawn = generator.standard_gamma(shapes, (len(batch), len(shapes)))
        weights, unseen_weight = drawn[:, :-1], drawn[:, -1:]
        # Scale each resample to hold as many units as the test set, for metrics such as a cost.
        scale = units.count / weights.sum(axis=1, keepdims=True)
        totals = units.totals(weights * scale)
        unseen_weight = unseen_weight * scale
        for i, (lowers, raises) in enumerate(unseen_cases):
            lower = lowers.added_to(totals, unseen_weight)
            higher = raises.added_to(totals, unseen_weight)
            lowered[i, batch] = _values(metrics[i], units.models, lower)
            raised[i, batch] = _values(metrics[i], units.models, higher)
    return lowered, raised


def bootstrap(
    units: Units, metrics: Sequence[Metric], resamples: int, generator: np.random.Generator
) -> Array:
    """Resampled values when as many units are drawn again, with repeats. A row for each metric."""
    values = np.empty((len(metrics), resamples))
    for batch in _batches(resamples, units):
        totals = units.totals(units.times_drawn(len(batch), generator))
        for i, metric in enumerate(metrics):
            values[i, batch] = _values(metric, units.models, totals)
    return values


def adjusted_bootstrap(
    cases: Cases,
    units: Units,
    metrics: Sequence[Metric],
    resamples: int,
    generator: np.random.Generator,
) -> Array:
    """The bootstrap of a difference, with one more disagreement in favour of each model.

    Two columns of decisions may seldom disagree, and a resample cannot hold what the test set
    lacks. Bonett and Price mend the formula for two shares in the same way.
    """
    unseen_cases = lowering_and_raising(cases, units, metrics)
    values = np.empty((len(metrics), resamples))
    # Any one unit of a large test set is drawn a Poisson(1) number of times. So are these two.
    times_against, times_for = generator.poisson(1, (2, resamples, 1))
    for batch in _batches(resamples, units):
        totals = units.totals(units.times_drawn(len(batch), generator))
        for i, (lowers, raises) in enumerate(unseen_cases):
            adjusted = lowers.added_to(totals, times_against[batch])
            adjusted = raises.added_to(adjusted, times_for[batch])
            values[i, batch] = _values(metrics[i], units.models, adjusted)
    return values


def economise(units: Units, resamples: int, generator: np.random.Generator) -> int:
    """On large data, bundle the units. Then say how many resamples to draw.

    Much data makes an interval narrow, so that a few hundred resamples place its ends well.
    With four times `LARGE` numbers to a resample, half as many are drawn, and so on to a tenth.
    """
    share_drawn = min(float(np.sqrt(LARGE / units.work)), 1)
    distinct = len(units.copies)
    if distinct > LARGE and units.count < MANY_COPIES * distinct:
        units.deal_into_bundles(BUNDLES, generator)
    return max(round(resamples * share_drawn), fewest(resamples))


def fewest(resamples: int) -> int:
    """How many are drawn on the largest data, when so many were asked for."""
    return max(round(resamples * SMALLEST_SHARE), min(resamples, FEWEST_RESAMPLES))


def _values(metric: Metric, models: Sequence[Cells], totals: list[Array]) -> Array:
    values = [cells.values(metric, each) for cells, each in zip(models, totals, strict=True)]
    if len(models) == 1:
        return values[0]
    with np.errstate(invalid="ignore"):  # Both losses may be infinite.
        return np.asarray(values[0] - values[1])


def _batches(resamples: int, units: Units) -> Iterator[Array]:
    """The resamples' numbers, a few at a time, so that NumPy can do each step for many at once."""
    size = max(1, BATCH_SIZE // units.work)
    if units.are_bundled:  # Their table is long, but the totals must still fit.
        size = max(1, min(BUNDLED_BATCH, BATCH_SIZE // units.totals_size))
    for start in range(0, resamples, size):
        stop = min(start + size, resamples)
        yield np.arange(start, stop)
        log.info("Resampled %d of %d", stop, resamples)
