"""The report's opening, for a manager: the answer, what it means in cases, and how sure it is."""

import math
from collections.abc import Iterator

from ..display import printable
from ..metrics.estimates import Estimate
from . import gaps, rivals
from .in_cases import in_cases
from .results import NO, NOT_YET, READY, Results
from .settling import more_cases
from .wording import DOES, count, figure, given_percent, in_words, named, share_text

MOST_WORDS = 45  # in the answer


def verdict(r: Results) -> list[str]:
    """A paragraph for each part. Remarks join the answer while it has room, and then follow."""
    answer, *remarks = _against_the_minimum(r) if r.floor else _with_no_minimum(r)
    while remarks and _fits(answer, remarks[0]):
        answer += f" {remarks.pop(0)}"
    if not remarks and (price := _price_of_the_minimum(r)) and _fits(answer, price):
        answer += f" {price}"
    parts = [[answer], in_cases(r), _how_sure(r), _other_models(r), _slices(r)]
    parts.append([*remarks, *_about_warnings(r)])
    paragraphs = [" ".join(sentences) for sentences in parts]
    return [printable(text) for text in paragraphs if text]


def _fits(answer: str, sentence: str) -> bool:
    return len(f"{answer} {sentence}".split()) <= MOST_WORDS


def _in_use(r: Results, metric: str) -> Estimate | None:
    """The best model's result, at the stated prevalence if there is one."""
    is_restated = metric == "precision" and r.other_prevalence is not None
    return r.of(r.leader, "restated" if is_restated else "measured").get(metric)


def _price_of_the_minimum(r: Results) -> str:
    """A model can reach a high precision by finding almost nothing, and the other way round."""
    if r.floor is None or r.standing(r.leader) == NO:
        return ""
    found = _in_use(r, r.headline)
    if found is None or math.isnan(found.value):
        return ""
    return f"It {DOES[r.headline].format(share_text(found.value))}."


def _against_the_minimum(r: Results) -> Iterator[str]:
    assert r.floor is not None
    name = r.leader
    standing = opening = r.standing(name)
    if standing == READY and (short := gaps.under_the_minimum(r, name)):
        opening = f"Ready overall, but not for {gaps.slice_names(r, short)}"
    yield f"{opening}. At threshold {r.thresholds[name].text}, {named(name)} {_showing(r, name)}."
    if standing == NO and len(r.source.models) > 1:
        yield "No other model is ready either."
    if opening == standing:
        yield from gaps.in_brief(r, name, "It")


def _showing(r: Results, name: str) -> str:
    """How a model did on the metric that has a minimum."""
    assert r.floor is not None
    value = r.of(name)[r.floor].value
    minimum = f"the minimum {r.floor} of {given_percent(r.minimum)}"
    if math.isnan(value):
        return f"cannot be held to {minimum}, as {r.metric(r.floor).why_undefined}"
    does = DOES[r.floor].format(share_text(value, r.minimum))
    if r.misses(name):
        return f"{does}, and is shown to miss {minimum}"
    if r.reaches(name) and r.beats_chance_at_threshold(name):
        return f"{does}, and is shown to reach {minimum}"
    if r.reaches(name):
        return f"reaches {minimum}, but is not shown to beat flagging at random"
    if value < r.minimum:
        return f"{does}, which is under {minimum}, though that may be bad luck"
    return f"{does}, but the test is too small to show that it reaches {minimum}"


def _with_no_minimum(r: Results) -> Iterator[str]:
    name = r.leader
    skill, chance = r.of(name)[r.skill], r.chance
    if len(r.ranking) > 1:
        yield from rivals.head_to_head(r)
    if len(r.ranking) == 1 or not skill.low > chance:
        does = f"{named(name)} {'ranks cases' if r.curves else 'decides'}"
        if skill.low > chance:
            yield f"{does} better than chance."
        elif skill.high < chance:
            yield f"{does} worse than chance."
        else:
            yield f"These data do not show that {does} better than chance."
    if len(r.ranking) == 1 and r.falls_short(name):
        yield rivals.overrun(r, name)
    if skill.low > chance and name in r.thresholds and not r.beats_chance_at_threshold(name):
        yield f"At its threshold, {named(name)} is not shown to beat flagging at random."
    yield from gaps.in_brief(r, name, named(name) if len(r.ranking) > 1 else "It")
    if skill.low > chance and not r.misses(name):
        yield "Before a launch, agree on the least that a model must achieve."


def _range(r: Results, metric: str) -> Iterator[str]:
    found = _in_use(r, metric)
    if found is not None and not math.isnan(found.low):
        beside = [r.minimum] if metric == r.floor else []
        low = share_text(found.low, found.high, *beside)
        high = share_text(found.high, found.low, *beside)
        yield DOES[metric].format(f"between {low} and {high}")


def _how_sure(r: Results) -> Iterator[str]:
    name = r.leader
    if r.floor:
        ranges = [*_range(r, r.floor)]
    else:
        yield from rivals.size_of_lead(r) if len(r.ranking) > 1 else _size_of_skill(r)
        ranges = [*_range(r, "recall"), *_range(r, "precision")] or [*_range(r, "accuracy")]
    if ranges:
        yield f"Allowing for luck, {named(name)} {', and '.join(ranges)}."
    if r.floor and ranges and r.select(name)[r.floor].notes:
        yield f"That is rough, as it rests on few {'groups' if r.groups else 'cases'}."
    if r.floor and r.standing(name) == NOT_YET:
        yield _what_would_settle_it(r)


def _size_of_skill(r: Results) -> Iterator[str]:
    skill = r.of(r.leader)[r.skill]
    if not math.isnan(skill.low) and r.chance < 1:
        what = "ranking (AP)" if r.curves else "agreement with the labels (kappa)"
        low, high = figure(skill.low, r.chance), figure(skill.high, r.chance)
        yield (
            f"On these cases its mark for {what} is between {low} and {high}, where chance gets "
            f"{figure(r.chance, skill.low, skill.high)} and the best is 1."
        )


def _what_would_settle_it(r: Results) -> str:
    more = more_cases(r, r.leader)
    if more is not None:
        is_short = r.falls_short(r.leader)
        how, outcome = (
            ("no better than", "rule it out") if is_short else ("as good as", "settle it")
        )
        return (
            f"If it is {how} it looks, about {count(more, 'more labelled case')} might {outcome}. "
            "It often takes more."
        )
    if r.everyone.prevalence in (0, 1):
        return "It will take a test with both positive and negative cases."
    return "If it is just as good as it looks, no number of labelled cases would settle it."


def _other_models(r: Results) -> Iterator[str]:
    """With no minimum, the answer itself compares the models."""
    if r.floor is None:
        return
    if len(r.ranking) > 1:
        finding, *on_other_metrics = rivals.head_to_head(r)
        yield from (finding, *rivals.size_of_lead(r), *on_other_metrics)
    for standing, words in (READY, "ready"), (NOT_YET, "not yet ready"), (NO, "ruled out"):
        if names := [named(name) for name in r.ranking[1:] if r.standing(name) == standing]:
            opening = f"Also {words}" if standing == r.standing(r.leader) else words.capitalize()
            yield f"{opening}: {in_words(names)}."
    if r.unreachable:
        names = [*map(named, r.unreachable)]
        yield f"No threshold for {in_words(names)} met the rule on the validation data."


def _slices(r: Results) -> Iterator[str]:
    yield from gaps.in_full(r, r.leader)
    for name in r.source.models:
        if name != r.leader:
            yield from gaps.in_brief(r, name, named(name))


def _about_warnings(r: Results) -> Iterator[str]:
    if r.warnings:
        noun = "warning" if len(r.warnings) == 1 else "warnings"
        yield f"Read the {noun} below before you rely on this."
