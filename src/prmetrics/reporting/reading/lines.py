"""Rule 1: every line is accounted for.

A line of a text, or of a sheet, is blank, a title above the header, the header or a repeat of it,
or a row. Anything else is refused.
"""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...inputs.answers import MOST_CLASSES
from ...inputs.arrays import Array
from ...inputs.messages import log
from .spellings import MISSING
from .tables import Table, folded, lacking, no_column, position

TOP = 100  # the lines in which to look for the header
AT_ONCE = 250  # rows. Many more would keep Python's garbage collector busy.
Line = tuple[int, list[str]]  # its number, and its cells
_SORTED = "If a sort has moved the header, move it back to the top."


class Layout(NamedTuple):
    """A text or a sheet whose header has been found."""

    path: str
    form: str
    place: Callable[[int], str]  # names a line
    above: list[Line]
    header: Line
    below: Callable[[], Iterable[Line]]  # reads them afresh
    full_rows: bool = False  # It would be unclear which cell a short row lacks.


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*+[+−-]?[.,]?\d[\d.,]*+([eE][+-]?\d+)?\s*+%?\s*", cell))


def filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


class Shape(NamedTuple):
    """What a table's rows look like."""

    wanted: list[int]  # the positions of those columns
    numeric: set[int]
    prose: set[int]  # the columns with several words in a cell, which a comma might split
    words: Counter[str]  # the labels and answers in use

    def fitting(self, cells: list[str], columns: Iterable[int]) -> int:
        """How many of these cells are a number under numbers, or a word that is in use."""
        count = 0
        for i in columns:
            if i < len(cells) and (cell := cells[i].strip()):
                is_value = is_number(cell) if i in self.numeric else cell in self.words
                count += is_value or folded(cell) in MISSING
        return count

    def is_row(self, cells: list[str]) -> bool:
        return self.fitting(cells, self.wanted) >= 2


def _recurring(words: Counter[str]) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if count > 1})


def shape_of(layout: Layout, table: Table) -> Shape:
    wanted = [position(layout.path, table.names, name) for name in table.columns]
    top = [cells for _, cells in islice(layout.below(), TOP) if filled(cells)]
    numbers = Counter(i for cells in top for i, cell in enumerate(cells) if is_number(cell))
    numeric = {i for i, count in numbers.items() if 2 * count >= len(top)}
    prose = {i for cells in top for i, cell in enumerate(cells) if " " in cell.strip()}
    # A sort can move every row of a class above the header, so words that recur there count too.
    words = _recurring(Counter(word.strip() for _, cells in layout.above for word in set(cells)))
    for i, cells in zip(wanted, table.columns.values(), strict=True):
        if i not in numeric:
            words.update(map(str.strip, cells))
    return Shape(wanted, numeric, prose, words)


def _misshapen(layout: Layout, line: int, size: int) -> ValueError:
    return ValueError(
        f"{layout.place(line)}: there are {size} cells, but the header has "
        f"{len(layout.header[1])}. Name every column, and put quotation marks around any value "
        "that holds the separator."
    )


def _is_row(layout: Layout, line: int, cells: list[str], wanted: list[str]) -> bool:
    """Account for a line under the header that is not plainly a row."""
    names = layout.header[1]
    if not filled(cells):
        return False
    # Names such as 0 and 1 cannot be told from a row.
    if not lacking(cells, wanted) and not all(map(is_number, wanted)):
        if folded(" ".join(cells)).strip("# ") == folded(" ".join(names)).strip("# "):
            return False
        raise ValueError(
            f"{layout.place(line)}: this header differs from the first. "
            "Give every part the same columns."
        )
    if not (text := "".join(cells)).strip("-=_─+|: ") and re.search("[-=_─]{3}", text):
        raise ValueError(f"{layout.place(line)} is a table's rule. Delete it, and any footer.")
    if filled(cells[len(names) :]) or (layout.full_rows and len(cells) < len(names)):
        raise _misshapen(layout, line, len(cells))
    return True


def _batches(layout: Layout, wanted: list[str], first: int) -> Iterator[list[Line]]:
    """The rows, some at a time. Most need only a glance at their length and their `first` cell."""
    header_line, names = layout.header
    headings = {spell(n.strip()) for n in names for spell in (str, str.lower, str.upper, str.title)}
    not_values, size = {"", *headings}, len(names)
    rule = header_line + 1  # where one may be
    below = iter(layout.below())
    while batch := [*islice(below, AT_ONCE)]:
        log.info("Read %d lines", batch[-1][0])
        yield [
            (line, cells)
            for line, cells in batch
            if (line > rule and len(cells) == size and cells[first].strip() not in not_values)
            or _is_row(layout, line, cells, wanted)
        ]


def _rows(layout: Layout, wanted: list[str]) -> tuple[dict[str, Array], Array, Array]:
    """The wanted columns, and each row's line and number of cells.

    pandas is hardly quicker at reading cells as text, and tells neither of the last two.
    """
    header_line, names = layout.header
    positions = [position(layout.place(header_line), names, name) for name in wanted]
    columns: list[list[str]] = [[] for _ in wanted]
    lines, sizes = array("q"), array("i")
    spellings: list[dict[str, str]] = [{} for _ in wanted]
    for batch in _batches(layout, wanted, positions[0]):
        lines.fromlist([line for line, _ in batch])
        sizes.fromlist([len(cells) for _, cells in batch])
        for i, column, seen in zip(positions, columns, spellings, strict=True):
            texts = [cells[i] if i < len(cells) else "" for _, cells in batch]
            # In a column of classes, equal cells become one string, which saves much memory.
            column += map(seen.setdefault, texts, texts) if len(seen) < MOST_CLASSES else texts
    arrays = {name: np.array(column, object) for name, column in zip(wanted, columns, strict=True)}
    return arrays, np.array(lines), np.array(sizes)


def _require_aligned(layout: Layout, shape: Shape, lines: Array, sizes: Array) -> None:
    """Rows may leave out their last cells, or all end in a separator, but none may have more."""
    size = len(layout.header[1])
    full = sizes[sizes >= size]
    if len(full) and (long := sizes > full.min()).any():
        raise _misshapen(layout, lines[long][0], sizes[long][0])
    if len(lines) > 1 and sizes[-1] <= max(shape.wanted) < sizes[:-1].min():
        raise ValueError(
            f"{layout.place(lines[-1])} has too few cells: it is a footer, or the file was cut "
            "short. Delete the line, or complete it."
        )
    if sizes.min() < size:
        _require_unmoved(layout, shape._replace(words=_recurring(shape.words)), sizes.min())


def _require_unmoved(layout: Layout, shape: Shape, shortest: int) -> None:
    """Where rows differ in length, a count of cells cannot show that one was split, or lost."""
    size, used = len(layout.header[1]), range(max(shape.wanted) + 1)
    telling = [i for i in used if i in shape.numeric or i in shape.wanted]
    texts = [i for i in used if i in shape.prose and i not in telling]
    for line, cells in layout.below():
        given = [i for i in telling if i < len(cells) and cells[i].strip()]
        if shape.fitting(cells, given) == len(given):
            continue
        mended = [cells[:i] + cells[i + 1 :] for i in texts if len(cells) > shortest]
        if len(cells) < size and 0 in given and not shape.fitting(cells, [0]):
            mended.append(["0", *cells])  # It may lack its row number.
        if any(shape.fitting(each, telling) == len(telling) for each in mended):
            raise ValueError(
                f"{layout.place(line)}: the cells seem to be under the wrong columns. Give every "
                f"row all its {size} cells, and put quotation marks around any that holds the "
                "separator."
            )


def table_of(layout: Layout, wanted: list[str]) -> Table:
    header_line, names = layout.header
    columns, lines, sizes = _rows(layout, wanted)
    table = Table(layout.path, layout.form, names, columns, lines, layout.place)
    shape = shape_of(layout, table)
    if len(table):
        _require_aligned(layout, shape, lines, sizes)
    for line, title in layout.above:
        if shape.is_row(title) or (filled(title) > 1 and not len(table)):
            raise ValueError(
                f"{layout.place(header_line)} is the header, but line {line} above it looks like "
                f"a row. {_SORTED} If that line is a title, delete it."
            )
    named = [name for name in names if name]
    are_numbered = named == [str(i) for i in range(len(named))]  # as pandas names them
    if shape.fitting(names, shape.wanted) == len(wanted) and not are_numbered:
        raise ValueError(
            f"{layout.place(header_line)} looks like a row, so the file has no header: add a "
            "first line of column names, in words that are not classes."
        )
    return table


def no_header(layout: Layout, wanted: list[str]) -> ValueError:
    """Why the likeliest header lacks a wanted column."""
    names = layout.header[1]
    are_values = False
    for count, (line, cells) in enumerate(layout.below()):
        if wanted[0] in cells and not lacking(cells, wanted):
            return ValueError(f"{layout.place(line)} is the header, far down the file. {_SORTED}")
        if count < TOP:
            pairs = zip(names, cells, strict=False)
            are_values |= any(a and (a == b or (is_number(a) and is_number(b))) for a, b in pairs)
        elif not are_values:
            break
    hint = " Separate columns by commas, semicolons or tabs." if len(names) == 1 else ""
    if are_values:
        hint += " If these are values, the file has no header: add a first line of column names."
    return no_column(layout.path, names, wanted, hint)
