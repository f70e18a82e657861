"""The data that thresholds are chosen on: read it, and doubt it as much as the test data."""

from contextlib import suppress
from typing import Any

import pandas as pd

from ..inputs.arrays import Array
from ..inputs.messages import taking_notes, warn
from ..metrics.curve import curve_of
from ..metrics.shares import wilson
from .choice import Rule
from .doubts import about_scores
from .gathering import gather
from .inputs import Gathered, Request
from .measure import auroc_of, sample_of
from .reading.spellings import group_names
from .reading.tables import NoSuchColumn
from .results import Choice, Sample
from .rules.options import require_same_scale
from .rules.repeats import require_unseen
from .wording import percent

_ODDS_APART = 1.5  # A smaller change in the odds of a positive hardly moves the best threshold.


def _gather(request: Request, data: Any) -> Gathered:
    """It needs no slices. It need not have the groups, which are read only to be compared."""
    extras = {role: name for role, name in request.extras.items() if role not in ("groups", "by")}
    if "groups" in request.extras:
        with_ids = request._replace(extras=extras | {"ids": request.extras["groups"]})
        with suppress(NoSuchColumn):
            return gather(with_ids, data, "choose_on")
    return gather(request._replace(extras=extras), data, "choose_on")


def read_validation(request: Request, data: Any) -> Gathered:
    try:
        with taking_notes() as notes:
            found = _gather(request, data)
    except NoSuchColumn as error:
        advice = "The validation data must name its columns just as the test data does."
        raise ValueError(f"{error} {advice}") from None
    except ValueError as error:
        raise ValueError(f"In the validation data: {error}") from None
    if found.source.dropped:
        notes.append(f"Rows left out for a missing value: {found.source.dropped:,}.")
    for i, name in enumerate(found.source.models):
        alone = found.cases.of_models(i)
        notes += about_scores(name, curve_of(alone), auroc_of(alone))
    for note in notes:
        warn(f"In the validation data: {note}")
    return found


def checked_choice(rule: Rule, validation: Gathered, tested: Gathered) -> Choice:
    """What the thresholds are chosen on, with warnings if it is unlike the test set."""
    sample, test_sample = (
        sample_of(each.cases, tested.source.positive_class) for each in (validation, tested)
    )
    require_unseen(validation, tested)
    require_same_scale(validation.cases, tested.cases, tested.source.models)
    if shared := _shared_groups(validation.group_ids, tested.group_ids):
        warn(
            f"The validation and test data have {shared:,} of their groups in common, which "
            "can flatter the threshold. Split the data by group."
        )
    if _prevalences_differ(sample, test_sample):
        warn(
            f"The prevalence is {percent(sample.prevalence)} in the validation data and "
            f"{percent(test_sample.prevalence)} in the test data, so a threshold that suits one "
            "may not suit the other. Choose on cases like those to come, or weight the rows."
        )
    return Choice(rule, validation.source.file, sample)


def _shared_groups(ids: Array | None, other_ids: Array | None) -> int:
    if ids is None or other_ids is None:
        return 0
    distinct = pd.unique(ids)
    names = group_names([*distinct, *pd.unique(other_ids)])
    return len(set(names[: len(distinct)]) & set(names[len(distinct) :]))


def _prevalences_differ(*samples: Sample) -> bool:
    """Whether they differ by more than luck, and by enough to matter."""
    lower, higher = sorted(
        (wilson(each.prevalence * each.cases, each.cases) for each in samples),
        key=lambda estimate: estimate.value,
    )
    matters = higher.value * (1 - lower.value) > _ODDS_APART * lower.value * (1 - higher.value)
    return matters and lower.high < higher.low
