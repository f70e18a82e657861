"""Rule 3: the same cases are never counted twice.

Different cases can look alike, so each sign is weighed by the chance that they would give it.
"""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy  # It loads `special` on first use.

from ...inputs.arrays import Array
from ...inputs.cases import Cases
from ...inputs.messages import listing, quoted
from ...metrics.ranking import running_totals
from ..inputs import Gathered
from ..reading.files import files_at
from ..reading.tables import RECIPE

CHANCE = 1e-6  # Anything less likely than this is not put down to luck.
NEIGHBOURS = 3  # Of thousands of parts, each meets only those that are most like it.
MOST_STACKED = 5  # models in consecutive rows. Longer runs of one label may be batches.
_ROLES = "train(ing|set|data|(?![a-z]))", "val(id|(?![a-z]))|dev(?![a-z])", "test"


class Rows(NamedTuple):
    labels: Array
    outputs: Array  # of the first model
    keys: Array  # equal for rows that are alike in every way
    counts: Array

    def take(self, rows: Array | slice) -> "Rows":
        return Rows(*(column[rows] for column in self))


def rows_of(cases: Cases) -> Rows:
    size = len(cases.truth)
    columns = pd.DataFrame(dict(enumerate([cases.truth, *cases.outputs])), dtype=float)
    if not cases.is_sampled_by_class:
        columns["weight"] = cases.weights
    keys = pd.util.hash_pandas_object(columns, index=False).to_numpy()
    counts = np.ones(size, int) if cases.counts is None else cases.counts
    return Rows(cases.truth.astype(int), columns[1].to_numpy(), keys, counts)


def _recurs_at(values: Array, length: int) -> int:
    """Where the first so many values may come again, or 0. It compares one byte of each."""
    as_bytes = values.astype(np.uint8).tobytes()
    return max(as_bytes.find(as_bytes[:length], 1), 0)


def _period(values: Array) -> int:
    """The length of the pattern that the values repeat, or else of them all."""
    shift = _recurs_at(values, len(values) // 2)
    return shift if shift and np.array_equal(values[shift:], values[:-shift]) else len(values)


def _chance_of_order(labels: Array) -> float:
    """That other cases would have these labels in this order, given how each follows the last."""
    labels = labels[: _period(labels)]
    shares = np.bincount(labels) / len(labels)
    changes, classes = np.count_nonzero(np.diff(labels)), np.count_nonzero(shares)
    if_shuffled = len(labels) * (1 - shares @ shares)
    if_sorted_in_parts = np.clip(if_shuffled / 2, classes, 10 * classes)  # up to ten parts
    if changes < if_sorted_in_parts:
        return 1
    steps = pd.DataFrame({"last": labels[:-1], "next": labels[1:]}).value_counts()
    return math.exp(steps @ np.log(steps / steps.groupby("last").transform("sum")))


def _chance_of_steps(a: Rows, b: Rows) -> float:
    """That both outputs would rise and fall together within classes. Sorted ones never turn."""
    order = np.argsort(a.labels[: _period(a.keys)], kind="stable")
    within = np.diff(a.labels[order]) == 0
    ups_a, ups_b = (np.diff(pd.Series(r.outputs[order]).rank())[within] for r in (a, b))
    chances = []
    for sign in 1, -1:
        agree = np.count_nonzero((sign * ups_a > 0) & (sign * ups_b > 0))
        differ = np.count_nonzero(ups_a * ups_b < 0) // 2
        chances.append(
            scipy.special.bdtrc(agree - 1, agree + differ, 0.5) if agree > 2 * differ else 1
        )
    return float(max(chances)) ** 2


def _log_ways(n: Array, k: Array) -> Array:
    """The logarithm of n choose k."""
    return np.asarray(
        scipy.special.gammaln(n + 1)
        - scipy.special.gammaln(k + 1)
        - scipy.special.gammaln(np.maximum(n - k + 1, 0))
    )


def _are_ranks(a: Rows, b: Rows) -> bool:
    """Any two sets of cases have their ranks, or percentiles, in common."""
    sorted_a, sorted_b = np.sort(a.outputs), np.sort(b.outputs)
    return np.array_equal(sorted_a, sorted_b) or (_count_up(sorted_a) and _count_up(sorted_b))


def _chance_of_sharing(a: Rows, b: Rows) -> float:
    """That dealing each class's rows at random would leave the two sets with so many in common."""
    codes, keys = pd.factorize(np.concatenate([a.keys, b.keys]))
    label = np.zeros(len(keys), int)
    label[codes] = np.concatenate([a.labels, b.labels])
    in_a = np.bincount(codes[: len(a.keys)], a.counts, len(keys))
    in_b = np.bincount(codes[len(a.keys) :], b.counts, len(keys))
    class_a, class_b = np.bincount(label, in_a), np.bincount(label, in_b)
    both = in_a + in_b
    if np.array_equal(in_a, in_b):
        return math.exp(_log_ways(both, in_a).sum() - _log_ways(2 * class_a, class_a).sum())
    if _are_ranks(a, b):
        return 1
    # By chance, the copies of a row often all fall on one side.
    copies, n_a, n_b = both[both > 1], class_a[label[both > 1]], class_b[label[both > 1]]
    ways = np.logaddexp(_log_ways(n_a, copies), _log_ways(n_b, copies))
    expected = np.exp(ways - _log_ways(n_a + n_b, copies)).sum()
    return float(scipy.special.pdtr(np.count_nonzero((both > 1) & (in_a * in_b == 0)), expected))


def are_same_cases(a: Rows, b: Rows, tries: int = 1) -> bool:
    """Whether they share cases, in any order, or are the same cases scored again.

    `tries` is the number of pairs among which this one was picked.
    """
    chances = [_chance_of_sharing(a, b)]
    if np.array_equal(a.labels, b.labels) and np.array_equal(a.counts, b.counts):
        chances += [_chance_of_order(a.labels), _chance_of_steps(a, b)]
    return min(chances) * tries < CHANCE


def _longest_stretch(values: Array, shift: int) -> tuple[slice, slice]:
    breaks = np.flatnonzero(np.r_[True, values[shift:] != values[:-shift], True])
    longest = np.diff(breaks).argmax()
    start = breaks[longest]
    end = min(breaks[longest + 1] - 1, start + shift)
    return slice(start, end), slice(start + shift, end + shift)


def _count_up(outputs: Array) -> bool:
    """Whether they move in even steps, as sorted ranks do in any set of cases."""
    steps = np.diff(np.nan_to_num(outputs, posinf=0, neginf=0))
    usual = np.median(steps) if len(steps) else 0
    return bool(usual and np.isclose(steps, usual, atol=0).mean() > 0.9)


def _blocks(rows: Rows, codes: Array) -> Iterator[tuple[slice, slice]]:
    """Stretches that may be copies: where the start comes again, and at the commonest distance."""
    size = len(codes)
    half, tenth = size // 2, size // 10
    for values in rows.labels, codes:
        for shift in {_recurs_at(values, half), _recurs_at(values, tenth)} - {0}:
            yield _longest_stretch(values, shift)
    first = np.zeros(size, int)
    first[codes[::-1]] = np.arange(size)[::-1]
    distances = np.bincount(np.arange(size) - first[codes])
    if len(distances) > 1:
        yield _longest_stretch(codes, int(distances[1:].argmax()) + 1)


def _repeated_parts(rows: Rows, kind: str, members: dict[str, Array]) -> Iterator[str]:
    parts = {name: rows.take(each) for name, each in members.items()}
    likeness = {n: (len(p.keys), p.labels.sum(), p.labels.tobytes()) for n, p in parts.items()}
    names = sorted(parts, key=likeness.__getitem__)
    for after, name in enumerate(names, 1):
        for other in names[after : after + NEIGHBOURS]:
            if are_same_cases(parts[name], parts[other], math.comb(len(names), 2)):
                yield f"The {kind} {quoted(name)} and {quoted(other)} hold the same cases."


def _common_factor(numbers: Array, independent: int) -> int:
    """What divides them all, or 1 if luck could explain it: each is even half of the time."""
    return int(np.gcd.reduce(numbers)) if 0.5**independent < CHANCE else 1


def _repeated_rows(rows: Rows, place: Callable[[int], str]) -> Iterator[str]:
    codes, _ = pd.factorize(rows.keys + rows.counts.astype(np.uint64))
    for a, b in _blocks(rows, codes):
        is_telling = a.stop > a.start and not _count_up(rows.outputs[a])
        if is_telling and are_same_cases(rows.take(a), rows.take(b), len(codes)):
            yield f"The rows from {place(b.start)} are the same cases as from {place(a.start)}."

    # In any order, copies of a whole table leave every row's number a multiple of theirs.
    copies = np.bincount(codes)
    times = _common_factor(copies, len(copies) - len(pd.unique(rows.labels)))
    many_were_single = np.mean(copies == times) > 1 / 5
    if times > 1 and many_were_single:
        again = place(np.flatnonzero(codes == 0)[1])
        yield f"Each row comes {times} times, as at {place(0)} and {again}: the same cases."


def _stacked_rows(rows: Rows, place: Callable[[int], str]) -> Iterator[str]:
    """A few models stacked case by case leave every run of one label a multiple of their number."""
    changes = np.flatnonzero(np.diff(rows.labels)) + 1
    times = _common_factor(changes, len(changes))
    if 1 < times <= MOST_STACKED and _chance_of_order(rows.labels[::times]) < CHANCE:
        yield f"From {place(0)}, labels come {times} at a time, as if for the same cases."


def _copied_rows(rows: Rows, place: Callable[[int], str]) -> Iterator[str]:
    """A join, or oversampling, makes ties that never differ in label as neighbouring scores do."""
    scores, tp, fp = running_totals(Cases(rows.labels == 1, (rows.outputs,)))
    scores, size = scores[::-1], np.diff(tp + fp, prepend=0)[::-1]  # from the lowest score up
    share = np.diff(tp, prepend=0)[::-1] / size  # of the cases at each score that are positive
    # Some inputs recur in any test set, so most of a class's scores must.
    if not any(2 * np.sum(held & (size > 1)) > held.sum() for held in (share > 0, share < 1)):
        return
    # The chance that two cases differ in label: at one score, and at it and the next.
    within = 2 * share * (1 - share) * size / np.maximum(size - 1, 1)
    across = share[:-1] * (1 - share[1:]) + share[1:] * (1 - share[:-1])
    trials = np.minimum(size - 1, 2)  # One large tie must not decide it.
    found, expected = np.sum(trials * within), np.sum(trials[:-1] * across)
    if found < expected / 4 and scipy.special.pdtr(found, expected) < CHANCE:
        first, again = map(place, np.flatnonzero(rows.outputs == scores[size.argmax()])[:2])
        yield f"Many rows are copies of others, as at {first} and {again}: the same cases."


def require_one_role(files: Iterable[str]) -> None:
    names = [os.path.basename(path) for path in files]
    roles = {tuple(bool(re.search(f"(?<![a-z])({r})", n.lower())) for r in _ROLES) for n in names}
    if len(roles) > 1 and any(train or validation for train, validation, _ in roles):
        raise ValueError(
            f"The files {listing(names)} mix training, validation and test data. Give the path of "
            "the one to judge. If they are all parts of the test set, name them alike."
        )


def require_once(given: Gathered, files: dict[str, Array], place: Callable[[int], str]) -> None:
    ids = given.group_ids
    if ids is not None and not pd.Series(ids.ravel()).is_unique:
        return  # They say which rows belong together.
    rows = rows_of(given.cases)
    signs = [_repeated_parts(rows, "files", files), _repeated_parts(rows, "slices", given.slices)]
    signs.append(_repeated_rows(rows, place))
    if ids is None:  # Different cases can give these signs, and an id for each then settles it.
        signs.append(_stacked_rows(rows, place))
        if not given.cases.labels:
            signs.append(_copied_rows(rows, place))
    for problem in chain(*signs):
        raise ValueError(
            f"{problem} Counting them again would overstate the evidence. Keep one copy, or name "
            "each case's id with --group (in Python, groups). To compare models or runs, give "
            f"each a column of its own: see {RECIPE}."
        )


def _decimals(scores: Array) -> int:
    """How many the scores were saved with, up to the six that any program keeps."""
    return next((n for n in range(6) if np.allclose(scores.round(n), scores, 1e-7, 0)), 6)


@np.errstate(over="ignore")
def _rounded_alike(a: Cases, b: Cases) -> tuple[Rows, Rows]:
    """One file may have been saved with fewer digits than the other."""
    decimals = min(_decimals(np.concatenate(each.outputs).astype(float)) for each in (a, b))

    def rounded(cases: Cases) -> Rows:
        outputs = tuple(scores.astype(float).round(decimals) for scores in cases.outputs)
        return rows_of(replace(cases, outputs=outputs))

    return rounded(a), rounded(b)


def require_unseen(validation: Gathered, tested: Gathered) -> None:
    a, b = rows_of(validation.cases), rows_of(tested.cases)
    file, folder = validation.source.file, tested.source.file
    is_part = file and folder and any(os.path.samefile(file, part) for part in files_at(folder))
    is_copy = all(map(np.array_equal, a, b)) or are_same_cases(a, b)
    if not is_copy and not _are_ranks(a, b):
        is_copy = are_same_cases(*_rounded_alike(validation.cases, tested.cases))
    if is_part or is_copy:
        raise ValueError(
            f"The validation data{f' {file}' if file else ''} and the test data hold some of the "
            "same cases, which would flatter the threshold. Choose it on cases that are not in "
            "the test set."
        )
