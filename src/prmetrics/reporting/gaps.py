"""What the slices show, allowing for their number: among many, some differ by luck alone."""

import math
from collections.abc import Iterator

from ..metrics.estimates import Estimate, z_of
from .results import LEVEL, Results
from .wording import count, figure, given_percent, in_words, named, share_text


def slice_metrics(r: Results, model: str) -> list[str]:
    """What to compare slices by: what was promised, then what the prevalence does not move."""
    if r.everyone.positives is None:
        return ["accuracy", "macro_f1"]
    if r.curves and model not in r.thresholds:
        return ["auroc"]
    promised = ["precision"] if r.floor == "precision" else []
    return [*promised, "recall", "specificity"]


def comparable(r: Results, model: str, metric: str) -> dict[str, Estimate]:
    """The result in each slice that has one to compare."""
    found = {part: r.of(model, part=part)[metric] for part in r.slices}
    return {
        part: estimate
        for part, estimate in found.items()
        if r.is_comparable(part, metric) and not math.isnan(estimate.value)
    }


def _widening(tests: int) -> float:
    """How much wider intervals must be to hold for so many tests at once, by Bonferroni's rule."""
    return z_of(1 - (1 - LEVEL) / max(tests, 1)) / z_of(LEVEL)


def _lowest_first(found: dict[str, Estimate]) -> list[str]:
    return sorted(found, key=lambda part: found[part].value)


def shown_behind(found: dict[str, Estimate]) -> dict[str, str]:
    """Each slice that trails another by more than luck would, and the highest that it trails."""
    widening = _widening(math.comb(len(found), 2))

    def trails(lower: Estimate, higher: Estimate) -> bool:
        margin = math.hypot(lower.high - lower.value, higher.value - higher.low)
        return higher.value - lower.value > widening * margin

    behind = {}
    for part in _lowest_first(found):
        if above := [other for other in _lowest_first(found) if trails(found[part], found[other])]:
            behind[part] = above[-1]
    return behind


def shown_below(found: dict[str, Estimate], minimum: float) -> list[str]:
    widening = _widening(len(found))
    highest = {part: e.value + widening * (e.high - e.value) for part, e in found.items()}
    return [part for part in _lowest_first(found) if highest[part] < minimum]


def under_the_minimum(r: Results, model: str) -> list[str]:
    if r.floor is None or model not in r.thresholds:
        return []
    return shown_below(comparable(r, model, r.floor), r.minimum)


def weak_slices(r: Results, model: str) -> list[str]:
    weak = under_the_minimum(r, model)
    for metric in slice_metrics(r, model):
        weak += shown_behind(comparable(r, model, metric))
    return [*dict.fromkeys(weak)]


def slice_names(r: Results, parts: list[str]) -> str:
    """Such as 'site "a" and "b"'. Of more than three, it counts all but the first two."""
    return f"{r.sliced_by} {_some_names(parts)}"


def _some_names(parts: list[str]) -> str:
    names = [*map(named, parts)]
    return in_words(names if len(names) <= 3 else [*names[:2], count(len(names) - 2, "other")])


def in_brief(r: Results, model: str, subject: str) -> Iterator[str]:
    """The gaps that are more than luck, with no numbers."""
    found = []
    for metric in slice_metrics(r, model):
        if behind := [*shown_behind(comparable(r, model, metric))]:
            gloss = " (more false alarms)" if metric == "specificity" else ""
            found.append(f"a lower {r.metric(metric).label}{gloss} for {slice_names(r, behind)}")
    if found:
        yield f"{subject} has {in_words(found)}."


def in_full(r: Results, model: str) -> Iterator[str]:
    """The worst slice by each metric, whether or not luck could explain it."""
    if len(r.slices) < 2:
        return
    subject = f"By {r.sliced_by}, for {named(model)},"
    for name in slice_metrics(r, model):
        metric = r.metric(name)
        found = comparable(r, model, name)
        if found:
            yield f"{subject} {metric.label} ({metric.meaning}) {_spread(found, metric.is_share)}."
            subject = "Its"
        if left_out := [part for part in r.slices if part not in found]:
            why = metric.why_undefined
            if not r.is_comparable(left_out[0], name):
                why = "a class is missing"
            yield f"{metric.title} cannot be compared for {_some_names(left_out)}, where {why}."
    if short := under_the_minimum(r, model):
        minimum = f"the minimum {r.floor} of {given_percent(r.minimum)}"
        yield f"For {_some_names(short)}, it is shown to miss {minimum}."


def _spread(found: dict[str, Estimate], is_share: bool) -> str:
    def at(part: str, beside: str) -> str:
        write = share_text if is_share else figure
        return f"{write(found[part].value, found[beside].value)} for {named(part)}"

    order = _lowest_first(found)
    lowest, highest = order[0], order[-1]
    if found[lowest].value == found[highest].value:
        return f"is {at(lowest, lowest)}{', and for the rest' if len(found) > 1 else ''}"
    behind = shown_behind(found)
    if not behind:
        return f"runs from {at(lowest, highest)} to {at(highest, lowest)}, which luck could explain"
    (part, above), *others = behind.items()
    text = f"is {at(part, above)} against {at(above, part)}, a gap beyond luck"
    if others:
        text += f", and is also low for {_some_names([*dict(others)])}"
    if lowest != part:
        text += f". It is {at(lowest, part)}, on too few cases to be sure"
    return text
