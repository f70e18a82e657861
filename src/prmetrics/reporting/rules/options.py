"""Rule 4: options that cannot both hold, or cannot hold of these columns, are refused."""

import os
import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from ...inputs.arrays import Array
from ...inputs.cases import Cases, is_graded
from ...inputs.messages import listing, quoted, taking_notes
from ...metrics.curve import curve_of
from ...metrics.estimates import FEW
from ..reading.tables import RECIPE, Table

_CONFLICTS = {
    ("threshold", "choose_on"): "Give a threshold, or data to choose one on, but not both.",
    ("confidence", "sample_weight"): (
        "A confidence cannot be promised from weighted rows. Leave it out, or if each row is "
        "that many observed cases, use --count (in Python, counts)."
    ),
    ("confidence", "groups"): (
        "--confidence promises for independent cases, and --group says that these are not. Leave "
        "out --confidence: the verdict still allows for the groups."
    ),
    ("min_precision", "prevalence"): (
        "Precision changes with prevalence, so --min-precision would not hold at --prevalence. "
        "Leave out --prevalence, and weight the rows of both files to it with --weight."
    ),
}


class Percentage(float):
    """A number that was typed with a percent sign."""


def require_fit(given: dict[str, Any]) -> None:
    """`given` holds the arguments of `report` that are not None."""
    if ("y_score" in given) == ("y_pred" in given):
        raise TypeError("Give either y_score, for scores, or y_pred, for decisions.")
    if "y_pred" in given and (idle := sorted({*given} & {"threshold", "choose_on", "prevalence"})):
        option = f"--{idle[0].replace('_', '-')} (in Python, {idle[0]})"
        raise ValueError(f"{option} needs scores, and these are decisions. Leave it out.")
    for pair, problem in _CONFLICTS.items():
        if {*pair} <= {*given}:
            raise ValueError(problem)
    weights, counts = given.get("sample_weight"), given.get("counts")
    if isinstance(weights, str) and isinstance(counts, str) and weights == counts:
        raise ValueError(
            f"The column {quoted(counts)} is given as both --weight and --count, which would apply "
            "it twice. Keep --count if each row is that many observed cases, and else --weight."
        )
    if "choose_on" in given and "data" not in given:
        raise TypeError("choose_on needs data=: both are tables, with the same names of columns.")
    if (encoding := given.get("encoding")) is None:
        return
    if not any(isinstance(given.get(table), str | os.PathLike) for table in ("data", "choose_on")):
        raise ValueError("encoding is for a file, and no path was given. Leave it out.")
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(
            f"There is no encoding called {encoding!r}. Give one of Python's names, such as "
            "utf-8, shift_jis or cp1251."
        ) from None


def require_distinct(names: list[Any]) -> None:
    if not names:
        raise ValueError("There are no scores to judge: give at least one column of them.")
    if repeated := [name for name, count in Counter(map(str, names)).items() if count > 1]:
        raise ValueError(f"Each model needs its own name, but {listing(repeated)} is repeated.")


def require_apart(label: object, models: list[Any]) -> None:
    if label in models:
        raise ValueError(
            f"The column {quoted(label)} is given as both the true class and a model's answer. "
            "Name the column that the model wrote."
        )


def require_exact_ids(table: Table, name: str) -> None:
    """A spreadsheet shows a long number as 1.2345E+15, and keeps only 15 of its digits."""
    ids = pd.unique(table.columns[name])
    shown = (re.fullmatch(r"\s*\d[.,]?(\d*)[eE]\+(\d\d)\s*", each) for each in ids)
    rounded = [found[0] for found in shown if found and int(found[2]) > max(len(found[1]), 10)]
    long = [each for each in ids if re.fullmatch(r"\d{16,}(\.0)?", each)]
    if len(long) > 2 and not any(each[15:].strip(".0") for each in long):
        rounded += long
    if rounded:
        raise table.refusal(
            name,
            table.columns[name] == rounded[0],
            "the id {} has been rounded, which merges groups. Export the ids again as text, and "
            "do not pass them through a spreadsheet as numbers.",
        )


def require_scores(cases: Cases, models: list[str]) -> None:
    """Refuse decisions beside scores, and the confidence in the predicted class."""
    graded = [*map(is_graded, cases.outputs)]
    for i, (name, scores) in enumerate(zip(models, cases.outputs, strict=True)):
        low, high = scores.min(), scores.max()
        if any(graded) and not graded[i] and (low, high) in [(0, 1), (-1, 1)]:
            raise ValueError(
                f"Score {quoted(name)} holds decisions, and AP would hold that against it. Apply a "
                "threshold to the other scores, and give each with --predicted (in Python, y_pred)."
            )
        certain = 1 if high <= 1 else 100  # It may be in percent.
        if len(scores) >= FEW and certain / 2 <= low < high <= certain:
            with taking_notes():
                auroc = curve_of(cases.of_models(i)).auroc
            if auroc < 0.5:
                raise ValueError(
                    f"Score {quoted(name)} is {certain / 2:g} or more for every case and ranks "
                    "worse than chance, like the confidence in the predicted class. Take it from "
                    f"{certain} wherever the negative class was predicted: see {RECIPE}. If it is "
                    f"a real score, subtract {certain / 2:g} from it."
                )


def require_same_units(thresholds: Any, cases: Cases, models: list[str]) -> None:
    given = [*thresholds] if np.ndim(thresholds) else [thresholds]
    given *= len(models) // max(len(given), 1)
    for name, scores, threshold in zip(models, cases.outputs, given, strict=False):
        low, high = scores.min(), scores.max()
        is_percentage = isinstance(threshold, Percentage)
        too_low = (
            low >= 0 and high > 50 and 0 < threshold < 1 and np.mean(scores >= threshold) >= 0.9
        )
        too_high = 0 <= low < high <= 1 < threshold <= 100
        if too_low or too_high or (is_percentage and high > 1):
            text = f"{100 * threshold:g}%" if is_percentage else f"{threshold:g}"
            raise ValueError(
                f"The threshold {text} is not in the units of score {quoted(name)}, which runs "
                f"from {low:g} to {high:g}. Give one in those units, for each model if they differ."
            )


def _share_within(scores: Array, others: Array) -> float:
    """The share in the range of the others, with a margin, since those may have been rounded."""
    low, high = float(others.min()), float(others.max())
    margin = (high - low) / 10
    return float(np.mean((scores >= low - margin) & (scores <= high + margin)))


def require_same_scale(validation: Cases, tested: Cases, models: list[str]) -> None:
    """A threshold chosen on percentages or logits means nothing on probabilities."""
    for name, a, b in zip(models, validation.outputs, tested.outputs, strict=True):
        if min(len(a), len(b)) < FEW or not (is_graded(a) and is_graded(b)):
            continue
        if min(_share_within(a, b), _share_within(b, a)) < 0.4:  # On one scale it is near 1.
            raise ValueError(
                f"Score {quoted(name)} runs from {a.min():g} to {a.max():g} in the validation data "
                f"and from {b.min():g} to {b.max():g} in the test data, so a threshold would be in "
                "other units. Save both in the same units, from the same model."
            )


def require_one_scale(cases: Cases, models: list[str], files: dict[str, Array]) -> None:
    """A folder's parts may differ, but not as probabilities do from percentages or logits."""
    telling = {file: rows for file, rows in files.items() if len(rows) >= FEW}
    for name, scores in zip(models, cases.outputs, strict=True):
        is_probability = (scores >= 0) & (scores <= 1)
        within = [file for file, rows in telling.items() if is_probability[rows].all()]
        within = [file for file in within if is_graded(scores[telling[file]])]
        beyond = [file for file, rows in telling.items() if is_probability[rows].mean() < 0.5]
        if within and beyond and not _is_cut_by_score(cases.truth, scores, telling[within[0]]):
            raise ValueError(
                f"Score {quoted(name)} runs from 0 to 1 in {within[0]}, and seems to be in other "
                f"units in {beyond[0]}. If it is, rescale it. If not, join the parts in one file."
            )


def _is_cut_by_score(positive: Array, scores: Array, part: Array) -> bool:
    """Whether the parts were sorted, or this one has a range to itself, and few positives."""
    is_sorted = (scores[1:] >= scores[:-1]).all() or (scores[1:] <= scores[:-1]).all()
    others = np.delete(scores, part)
    is_apart = not np.any((others > scores[part].min()) & (others < scores[part].max()))
    return bool(is_sorted or (is_apart and positive[part].mean() <= positive.mean() / 2))
