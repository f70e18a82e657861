"""Turn arrays, a data frame or a file into the checked cases that a report judges."""

import os
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.arrays import Array
from ..inputs.cases import Cases, classified, scored
from ..inputs.labels import could_be_positive, needs_no_pos_label
from ..inputs.messages import listing, quoted, taking_notes, warn
from .from_file import file_columns
from .from_python import array_columns, frame_columns
from .inputs import Columns, Gathered, Request
from .reading.spellings import EMPTY_SLICE, in_order, meaning_of
from .reading.tables import NAME_ENCODING, RECIPE, folded
from .rules import classes, options, repeats

MOST_SLICES = 50


def _columns(request: Request, data: Any, what: str) -> Columns:
    if data is None:
        return array_columns(request)
    truth, outputs, extras = request[:3]
    names = list(outputs) if isinstance(outputs, list | tuple | pd.Index) else [outputs]
    if not all(isinstance(name, str | int) for name in [truth, *names, *extras.values()]):
        raise TypeError("With data=, give the names of its columns, and not their values.")
    options.require_distinct(names)
    options.require_apart(truth, names)
    if not isinstance(data, str | os.PathLike):
        return frame_columns(request._replace(outputs=names), data, what)
    extras = {role: str(name) for role, name in extras.items()}
    named = request._replace(truth=str(truth), outputs=[*map(str, names)], extras=extras)
    return file_columns(named, os.path.expanduser(data))


def _sampling(columns: Columns) -> dict[str, Any]:
    return {role: v for role, v in columns.extras.items() if role not in ("by", "files")}


def _classified(columns: Columns) -> Cases:
    order = sorted(pd.unique(columns.truth), key=in_order) if columns.source.file else None
    try:
        with taking_notes():  # The package's warning quotes answers, which may be private.
            return classified(columns.truth, columns.outputs, order, **_sampling(columns))
    except ValueError as error:
        advice = f" To translate answers, see {RECIPE}." if "names a class" in str(error) else ""
        raise ValueError(f"{error}{advice}") from None


def _positive(columns: Columns, labels: list[Any], wanted: object) -> Any:
    """The positive class as the labels write it, if it is named or goes without saying."""
    key: Any = (lambda label: meaning_of(str(label))) if columns.source.file else lambda same: same
    keys = [*map(key, labels)]
    if wanted is None and not needs_no_pos_label(keys):
        return None
    if wanted is not None and not could_be_positive(key(wanted), keys):
        hint = "" if str(wanted).isascii() else f" {NAME_ENCODING}"
        raise ValueError(f"No label is {quoted(wanted)}. The labels are {listing(labels)}.{hint}")
    wanted = 1 if wanted is None else wanted
    alike = (label for label in labels if key(label) == key(wanted))
    return labels[labels.index(wanted)] if wanted in labels else next(alike, wanted)


def _decisions(columns: Columns, request: Request) -> tuple[Columns, Cases, str | None]:
    """The columns that are kept, their cases, and the positive class if there is one."""
    cases = _classified(columns)
    classes.require_no_subtotals(columns, cases)
    kept = classes.labelled(columns, cases, request)
    if kept is not columns:
        columns, cases = kept, _classified(kept)
    classes.require_same_codes(columns, cases, request)
    for title, answers in zip(columns.outputs, cases.outputs, strict=True):
        if count := cases.number_in(strays := answers == len(cases.labels)):
            warn(
                f"{title} has {count:,} {'answer' if count == 1 else 'answers'} naming no class, "
                f"the first at {columns.place(int(strays.argmax()))}. Each counts as an error. "
                f"To tidy such answers, see {RECIPE}."
            )
    positive = _positive(columns, [*cases.labels], request.pos_label)
    return columns, cases, str(positive) if positive in cases.labels else None


def _scores(columns: Columns, request: Request) -> tuple[Columns, Cases, str | None]:
    codes, found = pd.factorize(columns.truth)
    columns = classes.labelled(columns, Cases(codes, (), labels=(*found.tolist(),)), request)
    truth, positive = columns.truth, request.pos_label
    name = (True if truth.dtype == bool else 1) if positive is None else positive
    if columns.source.file:
        labels = classes.two_classes(columns)
        if (spelt := _positive(columns, labels, positive)) is None:
            raise ValueError(
                f"The labels in {columns.source.file} are {listing(labels)}. Say which is "
                "positive with --positive (in Python, pos_label)."
            )
        if positive is None and folded(labels[0]) in ("true", "false"):
            name = "TRUE"
        truth, positive = truth == spelt, None
    cases = scored(truth, columns.outputs, positive, **_sampling(columns))
    options.require_scores(cases, columns.source.models)
    return columns, cases, str(name).strip()


def _rows_of_each(values: Any) -> dict[str, Array]:
    column = pd.Series(values.to_list() if hasattr(values, "to_list") else values, dtype=object)
    names = column.where(column.notna(), EMPTY_SLICE)
    codes, found = pd.factorize(names)
    rows = pd.Series(codes).groupby(np.array([*map(str, found)], object)[codes]).indices
    return {str(name): np.asarray(rows[name]) for name in sorted(map(str, rows), key=in_order)}


def gather(request: Request, data: Any, what: str = "data") -> Gathered:
    """The cases, in whichever form they came."""
    check = _decisions if request.are_decisions else _scores
    columns, cases, positive = check(_columns(request, data, what), request)
    if cases.mass is not None and not cases.mass.all():
        present = columns.keeping(np.flatnonzero(cases.mass))
        columns, cases = present._replace(source=columns.source), cases.present()
    by, files = (columns.extras.get(role, []) for role in ("by", "files"))
    if (count := pd.Series([*by], dtype=object).nunique()) > MOST_SLICES:
        raise ValueError(
            f"{quoted(columns.source.extras['by'] or 'by')} has {count:,} values, and results can "
            f"be given for {MOST_SLICES} at most. Put numbers into bands first. For the ids of "
            "patients or users, use --group (in Python, groups)."
        )
    source = columns.source._replace(positive_class=positive)
    given = Gathered(cases, source, _rows_of_each(by), columns.group_ids)
    parts = _rows_of_each(files)
    repeats.require_one_role(parts)
    repeats.require_once(given, parts, columns.place)
    if not request.are_decisions:
        options.require_one_scale(cases, source.models, parts)
    return given
