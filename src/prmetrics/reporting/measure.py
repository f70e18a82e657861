"""Measure every metric that applies: for each model, between models, and in each slice."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..display import MOST_CLASSES_SHOWN
from ..inputs.arrays import Array
from ..inputs.cases import Cases
from ..inputs.checks import Seed
from ..inputs.messages import log, taking_notes
from ..intervals import measuring
from ..intervals.findings import Difference, compared
from ..intervals.methods import Settings
from ..metrics.calibration import calibration_of
from ..metrics.confusion import counted
from ..metrics.curve import curve_of
from ..metrics.estimates import FEW, Estimate
from ..metrics.matrix import Summaries, matrix_of
from ..metrics.ratios import ratio
from ..metrics.table import METRICS, Metric
from .choice import FLAGGED
from .inputs import Gathered
from .results import Results, Row, Sample, bare

RESAMPLES = 2000  # at most: the engine draws fewer on large data
MANY_CLASSES = 100

OF_A_CLASS = [METRICS[name] for name in ("precision", "recall", "f1")]
OF_THE_POSITIVE_CLASS = [*OF_A_CLASS, METRICS["specificity"]]
OF_CLASSES = [metric for metric in METRICS.values() if hasattr(Summaries, metric.name)]


def needing(kind: str) -> list[Metric]:
    return [m for m in METRICS.values() if m.needs == kind and m.name != "prevalence"]


class _Job(NamedTuple):
    """Metrics that can share one set of resamples."""

    models: list[str]  # one, or two for their difference
    cases: Cases
    metrics: list[Metric]
    kind: str = "measured"
    of_class: str | None = None


def sample_of(cases: Cases, positive_class: str | None) -> Sample:
    counts = np.ones(len(cases.truth), int) if cases.counts is None else cases.counts
    if positive_class is None:
        return Sample(int(counts.sum()), None, math.nan)
    positive = _against_the_rest(cases, positive_class).truth if cases.labels else cases.truth
    prevalence = float(np.average(positive, weights=cases.mass))
    return Sample(int(counts.sum()), int(counts[positive].sum()), prevalence)


def auroc_of(cases: Cases) -> Estimate:
    """With an interval only if it is below chance, where that decides a warning."""
    with taking_notes():
        value = curve_of(cases).auroc
    if value < 0.5:
        return measuring.measure(cases, [METRICS["auroc"]], Settings())[0].estimate
    return bare(value)


def _against_the_rest(cases: Cases, label: str) -> Cases:
    position = [*map(str, cases.labels)].index(label)
    chosen = tuple(output == position for output in cases.outputs)
    return replace(cases, truth=cases.truth == position, outputs=chosen, labels=())


def _restated(name: str, prevalence: float) -> Metric:
    metric = METRICS[name]

    def value(counts: Any) -> Any:
        if name != "precision":
            return metric.of(counts.at_prevalence(prevalence))
        # From the two rates, so that a resample which lacks a class is undefined, and no error.
        right, wrong = prevalence * counts.recall, (1 - prevalence) * counts.fpr
        return ratio(right, right + wrong)

    rests_on = (*metric.rests_on, "positive", "negative")
    return metric._replace(function=value, is_share=False, rests_on=rests_on)


def _decided(r: Results, cases: Cases, names: list[str]) -> Cases:
    return cases.flagged_at(*(r.thresholds[name].value for name in names))


def _are_probabilities(descending_scores: Array) -> bool:
    are_flags = descending_scores[:3].tolist() == [1, 0]
    return bool(descending_scores[-1] >= 0 and descending_scores[0] <= 1 and not are_flags)


def _as_probabilities(cases: Cases) -> Cases:
    return replace(cases, outputs=tuple(each.astype(float, copy=False) for each in cases.outputs))


def _jobs(r: Results, every_model: Cases, names: list[str]) -> Iterator[_Job]:
    """For one model, or for the difference between two."""
    cases = every_model.of_models(*map(r.source.models.index, names))
    if cases.labels:
        yield _Job(names, cases, OF_CLASSES)
        if (positive := r.source.positive_class) is not None:
            yield _Job(names, _against_the_rest(cases, positive), OF_THE_POSITIVE_CLASS)
        return
    yield _Job(names, cases, needing("scores"))
    have_thresholds = all(name in r.thresholds for name in names)
    if have_thresholds:
        of_the_rule = [] if r.headline in METRICS else [r.metric(r.headline)]
        if r.most_flagged is not None:
            of_the_rule.append(FLAGGED)
        yield _Job(names, _decided(r, cases, names), [*needing("decisions"), *of_the_rule])
    if len(names) == 2:
        return
    if names[0] in r.calibrations:
        yield _Job(names, _as_probabilities(cases), needing("probabilities"))
    if (share := r.other_prevalence) is not None:
        yield _Job(names, cases, [_restated("average_precision", share)], "restated")
        if have_thresholds:
            yield _Job(
                names, _decided(r, cases, names), [_restated("precision", share)], "restated"
            )


def _class_jobs(cases: Cases, name: str) -> Iterator[_Job]:
    if len(cases.labels) <= MOST_CLASSES_SHOWN:
        for label in map(str, cases.labels):
            yield _Job([name], _against_the_rest(cases, label), OF_A_CLASS, of_class=label)


def _with_progress(jobs: list[_Job], start: float, end: float) -> Iterator[_Job]:
    """These jobs take the report from one share of its work to another."""
    # The areas take most of the time.
    work = np.cumsum([5 if job.metrics[0].needs == "scores" else 1 for job in jobs])
    for job, done in zip(jobs, work, strict=True):
        yield job
        share = start + (end - start) * done / work[-1]
        log.info("Measuring", extra={"share_done": share})


def _is_too_sparse(r: Results, cases: Cases, part: str | None) -> bool:
    """Whether a slice is spread so thinly that a slow bootstrap of its classes would say little."""
    classes = len(cases.labels)
    return part is not None and classes > MANY_CLASSES and r.samples[part].cases < FEW * classes


def _add_rows(r: Results, job: _Job, part: str | None, settings: Settings) -> None:
    (name,) = job.models
    cases = job.cases
    if job.kind == "restated" and (cases.truth.all() or not cases.truth.any()):
        r.rows.append(Row(part, name, job.metrics[0].name, bare(math.nan), job.kind))
        return
    metrics = job.metrics
    found: dict[Metric, measuring.Measured] = {}
    if _is_too_sparse(r, cases, part):
        for metric in [metric for metric in metrics if not metric.is_share]:
            found[metric] = measuring.Measured(bare(metric.of(r.matrices[part, name])), [], 0)
        metrics = [metric for metric in metrics if metric.is_share]
    if metrics:
        found |= dict(zip(metrics, measuring.measure(cases, metrics, settings), strict=True))
    for metric in job.metrics:
        estimate, notes, drawn = found[metric]
        r.rows.append(Row(part, name, metric.name, estimate, job.kind, job.of_class, tuple(notes)))
        r.resamples = max(r.resamples, drawn)


def _slice_jobs(r: Results, cases: Cases, part: str | None) -> list[_Job]:
    """Fill in the counts, and list the intervals that are still to be worked out."""
    r.samples[part] = sample_of(cases, r.source.positive_class)
    jobs: list[_Job] = []
    for i, name in enumerate(r.source.models):
        alone = cases.of_models(i)
        if cases.labels:
            r.matrices[part, name] = matrix_of(alone)
        elif name in r.thresholds:
            r.matrices[part, name] = counted(_decided(r, alone, [name]))
        jobs += _jobs(r, cases, [name])
        if part is None:
            jobs += _class_jobs(alone, name)
    return jobs


def _compare(r: Results, cases: Cases, settings: Settings, start: float) -> None:
    """The first model against each other, and the best against the runner-up."""
    first, *others = r.source.models
    pairs = [[first, other] for other in others]
    best_two = r.ranking[:2]
    if len(best_two) == 2 and first not in best_two:
        pairs.append(best_two)
    jobs = [job for pair in pairs for job in _jobs(r, cases, pair)]
    for job in _with_progress(jobs, start, 1):
        a, b = job.models
        results = compared(job.cases, job.metrics, settings)
        for metric, (difference, notes, drawn) in zip(job.metrics, results, strict=True):
            assert isinstance(difference, Difference)
            r.differences.setdefault((a, b), {})[metric.name] = difference
            r.difference_notes.setdefault((a, b), {})[metric.name] = notes
            r.resamples = max(r.resamples, drawn)


def measure(r: Results, given: Gathered, rng: Seed) -> None:
    """Fill in the calibrations, the samples, the matrices, the rows and the differences."""
    cases = given.cases
    settings = Settings(r.method, resamples=RESAMPLES, rng=rng)
    for i, (name, k) in enumerate(r.curves.items()):
        if _are_probabilities(k.thresholds):
            with taking_notes() as notes:
                r.calibrations[name] = calibration_of(_as_probabilities(cases.of_models(i))), notes

    # The whole, the slices together, and the comparisons each take about as long.
    has_rivals = len(r.source.models) > 1
    stages = [True, bool(given.slices), has_rivals].count(True)
    done = 0.0
    for part, rows in [(None, None), *given.slices.items()]:
        some = cases if rows is None else cases[rows]
        start, done = done, done + len(some.truth) / len(cases.truth) / stages
        for job in _with_progress(_slice_jobs(r, some, part), start, done):
            _add_rows(r, job, part, settings)
    if has_rivals:
        _compare(r, cases, settings, done)
