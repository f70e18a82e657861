"""Take the columns from a file, reading each one's text as what it is for."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.answers import MOST_CLASSES
from ..inputs.arrays import Array
from ..inputs.columns import weights_of
from ..inputs.messages import listing, quoted
from .inputs import Columns, Provenance, Request
from .reading import spellings
from .reading.files import read_table
from .reading.numbers import as_numbers, is_missing_number, require_numbers
from .reading.tables import Table, position
from .rules import classes, options

_NUMERIC = {"sample_weight": "weight", "counts": "count"}


def _complete_rows(table: Table, request: Request, numbers: dict[str, Array]) -> Array:
    """An empty answer or slice has a meaning. Whether a label such as NA has one is for rule 2."""
    labels = spellings.respelt(table.columns[request.truth], str.strip)
    blank = labels == ""
    if blank.any() and len(set(labels[~blank])) == 1:
        problem = "the label is missing, and all the others are of one class."
        cure = "If an empty cell means the other class, write that in. If not, delete these rows."
        raise table.refusal(request.truth, blank, f"{problem} {cure}")
    missing = {request.truth: blank}
    missing |= {name: is_missing_number(table.columns[name], numbers[name]) for name in numbers}
    if (name := request.extras.get("groups")) is not None:
        missing[name] = spellings.is_missing_id(table.columns[name])
    for name, rows in missing.items():
        if rows.all():
            raise ValueError(f"{table.path} has no values in column {quoted(name)}.")
        if rows.any() and not request.drop_missing:
            problem = f"the value is missing ({np.count_nonzero(rows):,} in this column)."
            raise table.refusal(name, rows, f"{problem} Fill it in, or {classes.DROP}.")
    complete = ~np.any([*missing.values()], axis=0)
    if not complete.any():
        raise ValueError(f"Every row of {table.path} has a missing value.")
    return np.asarray(complete)


def _read_answers(table: Table, name: str, truth: Array) -> Array:
    known = set(map(spellings.class_key, pd.unique(truth)))
    first = pd.unique(table.columns[name][:MOST_CLASSES])
    strays = [each for each in first if each and spellings.class_key(each) not in known]
    fractions = [each for each in strays if re.fullmatch(r"\s*-?\d*[.,]\d*[1-9][\de-]*\s*", each)]
    if len(fractions) > 2:
        problem = "{} and more look like scores. Give them with --score (in Python, as y_score)."
        raise table.refusal(name, table.columns[name] == fractions[0], problem)
    return classes.spelt_as_labels(table.columns[name], truth)


def _read_extra(table: Table, role: str, name: str, numbers: dict[str, Array]) -> Any:
    if role == "by":
        return spellings.read_slices(table.columns[name])
    if role == "groups":
        options.require_exact_ids(table, name)
        return spellings.read_groups(table.columns[name])
    if role == "counts":
        return numbers[name]
    return weights_of(numbers[name], f"Column {quoted(name)}")


def file_columns(request: Request, path: str) -> Columns:
    label, models = request.truth, request.outputs
    wanted = [*dict.fromkeys([label, *models, *request.extras.values()])]
    whole = read_table(path, wanted, request.encoding)
    found = [whole.names[position(path, whole.names, name)] for name in (label, *models)]
    options.require_apart(found[0], found[1:])
    if len(labels := pd.unique(whole.columns[label])) > MOST_CLASSES:
        raise ValueError(
            f"{path}, column {quoted(label)} has {len(labels):,} different values, such as "
            f"{listing(each[:60] for each in labels[:3])}, and the limit is {MOST_CLASSES:,}. "
            "It must hold the true class of each case, and not scores, ids or free text."
        )
    names = {role: name for role, name in request.extras.items() if role != "ids"}
    kinds = {} if request.are_decisions else dict.fromkeys(models, "score")
    kinds |= {name: _NUMERIC[role] for role, name in names.items() if role in _NUMERIC}
    numbers = {name: as_numbers(whole.columns[name]) for name in kinds}
    complete = _complete_rows(whole, request, numbers)
    table = whole.keeping(complete)
    for name, kind in kinds.items():
        numbers[name] = numbers[name][complete]
        require_numbers(table, name, numbers[name], kind)

    truth = classes.spelt_labels(table.columns[label], request)
    if request.are_decisions:
        outputs = [_read_answers(table, name, truth) for name in models]
    else:
        outputs = [numbers[name] for name in models]
    extras = {role: _read_extra(table, role, name, numbers) for role, name in names.items()}
    ids = None
    if (name := request.extras.get("groups", request.extras.get("ids"))) is not None:
        ids = table.columns[name][~spellings.is_missing_id(table.columns[name])]
    locate, records = table.locate, table.records  # The cells' text can now be freed.
    return Columns(
        truth=truth,
        outputs=dict(zip(map(request.title, models), outputs, strict=True)),
        extras=extras if table.files is None else extras | {"files": table.files},
        source=Provenance(label, models, names, None, len(whole) - len(table), path),
        place=lambda row: locate(records[row]),
        group_ids=ids,
    )
