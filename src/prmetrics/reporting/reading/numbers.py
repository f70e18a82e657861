"""Read cells of text as scores, weights or counts, or say which cell is at fault."""

import re
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pandas as pd

from ...inputs.arrays import Array
from ...inputs.messages import quoted
from .spellings import NOT_A_NUMBER
from .tables import RECIPE, Table

_THOUSANDS = re.compile(r"\s*[+−-]?[1-9]\d{0,2}[.,]\d{3}\s*")
_ADVICE = {
    "score": "Write it as 0.83, 0,83, 8.3e-01 or 83%. Judge decisions apart, with --predicted.",
    "weight": "Write a number from 0 up.",
    "count": "Write a whole number from 0 up.",
}


def _number(cell: str) -> float:
    text = cell.strip().replace(",", ".").replace("−", "-")
    # Python reads 0_9 as 9, and takes digits from two scripts, where one may look like a point.
    two_scripts = not text.isascii() and re.search("[0-9]", text) and re.search(r"[^\D0-9]", text)
    try:
        if text.endswith("%"):  # Dividing by 100 would round twice, and could miss a threshold.
            digits, _, exponent = text[:-1].rstrip().lower().partition("e")
            text = f"{digits}e{int(exponent or 0) - 2}"
        return np.nan if "_" in cell or two_scripts else float(text)
    except ValueError:
        return np.nan


def as_numbers(cells: Array) -> Array:
    """The float nearest to each cell's text, so that a threshold typed alike equals it, or NaN."""
    text = "".join(cells.tolist())
    if text.isascii() and "_" not in text:
        with suppress(ValueError):  # Numbers as programs write them are quick to read.
            return cells.astype(float)
    return np.array([_number(cell) for cell in cells], float)


def is_missing_number(cells: Array, numbers: Array) -> Array:
    missing = np.isnan(numbers)
    missing[missing] = [cell.strip().lower() in NOT_A_NUMBER for cell in cells[missing]]
    return np.asarray(missing)


def _refuse_mixed_styles(table: Table, name: str, numbers: Array) -> None:
    cells = table.columns[name]
    if "," not in (text := "".join(cells.tolist())) and "%" not in text:
        return
    comma, point, percent = (np.fromiter((c in cell for cell in cells), bool) for c in ",.%")
    styles = {
        "decimal commas and points": [comma, point],
        "percentages and plain numbers": [percent, ~percent & (numbers != 0)],
    }
    for kinds, pair in styles.items():
        if pair[0].any() and pair[1].any():
            rare, common = sorted(pair, key=np.count_nonzero)
            problem = f"{{}} is ambiguous beside {quoted(cells[common][0])}."
            cure = f"The column mixes {kinds}; write every number in one way."
            raise table.refusal(name, rare, f"{problem} {cure}")


def _refuse_thousands(table: Table, name: str, numbers: Array, what: str) -> None:
    """Refuse a column in which every mark could be a thousands mark, unless it plainly is not."""
    sizes = np.abs(numbers)
    if ((sizes > 0) & (sizes < 1)).any():
        return
    spellings = pd.unique(table.columns[name])
    marked = [cell for cell in spellings if "." in cell or "," in cell]
    if not marked or not all(map(_THOUSANDS.fullmatch, marked)):
        return
    mark = "." if "." in marked[0] else ","
    # Files with semicolons come from where the comma is the decimal mark.
    is_usual_mark = mark == ("," if table.form.endswith("';'") else ".")
    # A program that writes 950 with no decimals would write 1.25, and not 1.250.
    is_padded = len(marked) < len(spellings) and any(c.rstrip().endswith("0") for c in marked)
    if what == "count" or is_padded or not is_usual_mark:
        problem = f"{{}} is ambiguous, as {mark!r} could mark decimals or thousands."
        cure = "Save the column with no thousands mark, or with four decimals."
        raise table.refusal(name, table.columns[name] == marked[0], f"{problem} {cure}")


def _refuse_rounded(table: Table, name: str, numbers: Array) -> None:
    """Numbers that floats would tie: whole ones of 16 digits or more, and those out of range."""
    cells = table.columns[name]
    for cell in pd.unique(cells[(np.abs(numbers) >= 2**53) | (numbers == 0)]):
        text = cell.strip()
        number = abs(_number(cell))
        if number in (0, np.inf) and re.match("[^eE]*[1-9]", text):
            problem = "{} is too large or too small to read. Rescale the column."
            raise table.refusal(name, cells == cell, problem)
        if text.lstrip("+-").isdecimal() and Decimal(text).copy_abs() != number:
            problem = "{} has too many digits to read exactly. Subtract a constant from the column."
            raise table.refusal(name, cells == cell, problem)


def require_numbers(table: Table, name: str, numbers: Array, what: str) -> None:
    """A "score" may be any number. A "weight" is finite and not negative, and a "count" whole."""
    cells = table.columns[name]
    wrong = np.isnan(numbers)
    if not wrong.any():
        _refuse_mixed_styles(table, name, numbers)
        _refuse_thousands(table, name, numbers, what)
    if what != "score":
        wrong |= np.isinf(numbers) | (numbers < 0)
    if what == "count":
        wrong |= np.floor(numbers) != numbers
    if wrong.any():
        advice = _ADVICE[what]
        if re.search(r"[\[({]", cells[wrong][0]):
            advice += f" For a list or a tensor in each cell, see {RECIPE}."
        raise table.refusal(name, wrong, f"{{}} is not a {what}. {advice}")
    _refuse_rounded(table, name, numbers)
