"""The report on one set of labels, and the scores or decisions of one model or several.

`gathering` takes the cases `from_file` or `from_python`, and holds them to the `rules`.
`validation` and `choice` settle the thresholds, and `measure` fills in the `results`.
`verdict`, `next_steps`, `doubts` and `paper` put them into words, `grids`, `pictures` and
`sections` arrange them, and the modules whose names begin with `as_` lay them out.
"""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Seed, fraction, one_of, whole_number
from ..inputs.messages import taking_notes
from ..metrics.curve import curve_of
from . import as_html, as_json, as_text, choice, measure, paper
from .doubts import doubts
from .gathering import gather
from .inputs import Gathered, Request
from .results import Results
from .rules import options
from .sections import all_sections
from .validation import checked_choice, read_validation

if TYPE_CHECKING:
    import pandas as pd

    Column = ArrayLike | Hashable
    Models = Column | Mapping[str, ArrayLike] | Sequence[Hashable]
    Data = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `report` returns. It prints as text, and displays as tables in a notebook."""

    _results: Results

    @property
    def paragraph(self) -> str:
        """The text for a paper: the methods, the results and any cautions, a paragraph each."""
        return paper.paragraph(self._results)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the results, in plain words."""
        return self._results.warnings

    def to_dict(self) -> dict[str, Any]:
        """Every result, unrounded and ready for `json.dumps`. An undefined one is None."""
        return as_json.as_dict(self._results)

    def to_html(self) -> str:
        """One self-contained web page, with the plots."""
        from .as_page import page  # Only this needs matplotlib.

        return page(self._results)

    def __repr__(self) -> str:
        return as_text.as_text(all_sections(self._results))

    def _repr_html_(self) -> str:
        return as_html.for_notebook(all_sections(self._results))


def report(
    y_true: Column,
    y_score: Models | None = None,
    *,
    y_pred: Models | None = None,
    data: Data | None = None,
    pos_label: object = None,
    classes: Sequence[object] | None = None,
    threshold: float | Sequence[float] | None = None,
    choose_on: Data | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    confidence: float | None = None,
    cost: tuple[float, float] | None = None,
    flag_share: float | None = None,
    fbeta: float | None = None,
    by: Column | None = None,
    groups: Column | None = None,
    sample_weight: Column | None = None,
    counts: Column | None = None,
    prevalence: float | None = None,
    drop_missing: bool = False,
    encoding: str | None = None,
    method: str = "cautious",
    rng: Seed = 0,
) -> Report:
    """Judge one model or several: areas, 95% intervals, warnings and a paragraph for a paper.

    `y_score` is one column of scores, a dict of them by name, or a data frame of them. In its
    place, `y_pred` takes decisions among any number of classes. The first model is compared with
    each of the others, and the best with the runner-up. With `data`, a data frame or the path of a
    file, give the names of its columns, and a list of names for several models.

    `threshold`, for all the models or for each, adds the confusion matrix and its metrics. To have
    it chosen, give `choose_on`: validation data with the same columns as `data`. Then give a rule:
    `min_recall` or `min_precision` (either with `confidence`), `cost` (of a false alarm, then of a
    miss), `flag_share` or `fbeta`.

    `by` gives the results again for each value of a column. `groups`, `sample_weight` and `counts`
    are as in `interval`. `prevalence` restates the results for a population with that share of
    positives. `drop_missing` leaves out, and counts, the rows with a missing value. `classes` lists
    real classes that would be refused as none, such as "NA". `encoding` is that of a file's
    text, in place of the guess. `method="standard"` makes every interval the one that reviewers
    know. `rng` seeds the bootstrap. Warnings are part of the report, and are not raised.

    The result has `paragraph`, `warnings`, `to_dict()` and `to_html()`.

    >>> from prmetrics.datasets import broadcaster
    >>> result = report(*broadcaster(), threshold=0.5)
    >>> result.to_dict()["models"]["score"]["metrics"]["recall"]["value"]
    0.65
    """
    # The options come first, so that a slip is found before a long read.
    rules = {"min_recall": min_recall, "min_precision": min_precision, "cost": cost}
    rules |= {"flag_share": flag_share, "fbeta": fbeta}
    rule = choice.rule_of(rules, confidence, choose_on is not None)
    extras = {"groups": groups, "sample_weight": sample_weight, "counts": counts, "by": by}
    extras = {role: column for role, column in extras.items() if column is not None}
    named = {"y_score": y_score, "y_pred": y_pred, "data": data, "choose_on": choose_on}
    named |= {"threshold": threshold, "confidence": confidence, "prevalence": prevalence}
    named |= {"encoding": encoding} | rules | extras
    options.require_fit({name: value for name, value in named.items() if value is not None})
    one_of(method, "method", ["cautious", "standard"])
    cuts = choice.checked_thresholds(threshold)
    prevalence = None if prevalence is None else fraction(prevalence, "prevalence")
    seed = None if isinstance(rng, np.random.Generator | None) else whole_number(rng, "the seed")
    outputs = y_pred if y_score is None else y_score
    real = [] if classes is None else [*map(str, np.array(classes, object).ravel())]
    request = Request(
        y_true, outputs, extras, y_score is None, pos_label, drop_missing, encoding, real
    )

    with taking_notes() as notes:
        given = gather(request, data)
        r = _unmeasured(given, cuts, prevalence, seed, method)
        if cuts:
            options.require_same_units(threshold, given.cases, given.source.models)
        if rule is not None:
            validation = read_validation(request, choose_on)
            r.choice = checked_choice(rule, validation, given)
            r.thresholds, r.unreachable = choice.chosen_thresholds(rule, validation, r.curves)
            r.with_margin = choice.with_margin(rule, validation, given, r.curves)
        measure.measure(r, given, rng if seed is None else seed)
    r.warnings = doubts(r, notes)
    r.input_warnings = tuple(dict.fromkeys(notes))
    return Report(r)


def _unmeasured(
    given: Gathered, cuts: list[float], prevalence: float | None, seed: int | None, method: str
) -> Results:
    cases = given.cases
    models = given.source.models
    curves = {n: curve_of(cases.of_models(i)) for i, n in enumerate(models) if not cases.labels}
    groups = None if cases.groups is None else int(cases.groups.max()) + 1
    thresholds = choice.given_thresholds(cuts, models)
    return Results(given.source, groups, prevalence, seed, 0, curves, thresholds, method)
