"""Split text into cells with the csv module: find its separator, its header and its quoting."""

import csv
import io
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import Any

from .lines import TOP, Layout, Line, Shape, filled, no_header, shape_of, table_of
from .tables import RECIPE, Table, lacking, line_of

_READING = threading.Lock()  # The csv module's limit on a cell is shared by all threads.


def _reader(lines: Iterable[str], separator: str, **options: Any) -> Any:
    if separator == " ":
        lines = (line.strip(" \n") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


class _Text:
    def __init__(self, path: str, text: bytes) -> None:
        self.path, self.text = path, text
        self.top = [line.decode() for line in islice(io.BytesIO(text), 2 * TOP)]
        self.place = line_of(path)
        self.joined: dict[int, list[str]] = {}  # the lines of each row that has several

    @cached_property
    def lines(self) -> list[str]:
        return [line.decode() for line in io.BytesIO(self.text)]

    def rows(self, start: int, separator: str) -> Iterator[Line]:
        """The rows after so many lines."""
        lines = islice(io.TextIOWrapper(io.BytesIO(self.text), "utf-8"), start, None)
        if b'"' not in self.text:
            return enumerate(_reader(lines, separator), start + 1)
        if separator == "\t" and self._lines_are_rows(start):
            split = ([_unquoted(cell.strip()) for cell in line.split("\t")] for line in lines)
            return enumerate(split, start + 1)
        return self._quoted_rows(lines, start, separator)

    def _quoted_rows(self, lines: Iterable[str], start: int, separator: str) -> Iterator[Line]:
        # One more line shows up a quotation mark that is left open on the last.
        reader = _reader(chain(lines, ["\n"]), separator)
        line = start + 1
        for cells in reader:
            end = start + reader.line_num
            if end > line:
                self._require_closed(line, end, separator)
            yield line, cells
            line = end + 1

    def _lines_are_rows(self, start: int) -> bool:
        """Many programs write tabs and never quote, so a cell may begin with a quotation mark."""
        return len({line.count("\t") for line in self.lines[start - 1 :] if line.strip()}) == 1

    def _require_closed(self, line: int, end: int, separator: str) -> None:
        self.joined[line] = self.lines[line - 1 : end]
        try:
            list(_reader(self.joined[line], separator, strict=True))
        except csv.Error:
            raise ValueError(
                f"{self.place(line)}: a quotation mark opens a cell and does not close it. "
                "Within a cell, write the mark twice, and with no backslash."
            ) from None

    def _headers(self) -> Iterator[tuple[int, int, str, list[str]]]:
        """Each line near the top, split in each way: where it starts and ends, and its cells."""
        stated = re.match(r'"?sep=([\t -~])', self.top[0], re.IGNORECASE)
        for start, first in enumerate(self.top[:TOP]):
            # NumPy writes the header as a comment.
            for line in dict.fromkeys([first, first.lstrip("# ")]):
                for separator in stated[1] if stated else ",;\t| ":
                    reader = _reader([line, *self.top[start + 1 :]], separator)
                    names = next(reader)
                    end = start + reader.line_num
                    if separator == " ":  # Any title has spaces, so the next row must agree.
                        under = next(filter(filled, reader), names)
                        if re.search("[,;\t|]", line) or len(under) - len(names) not in (0, 1):
                            continue
                    if filled(names):
                        yield start, end, separator, names

    def _has_row_names(self, end: int, separator: str, names: list[str], wanted: list[str]) -> bool:
        """R's write.table starts each row with a name, and gives that column no heading."""
        rows = [row for row in _reader(self.top[end : end + TOP // 2], separator) if filled(row)]
        rows = rows[: rows.index(names)] if names in rows else rows
        if {len(row) for row in rows} != {len(names) + 1} or not any(row[-1] for row in rows):
            return False
        is_unique = [len({row[i] for row in rows}) == len(rows) for i in (0, 1)]
        # Unquoted, they could be a column of ids, and the cell that lacks a name another one.
        are_not_ids = separator in " \t" and (is_unique[1] or not lacking(wanted, names[:1]))
        return is_unique[0] and (self.top[end].startswith('"') or are_not_ids)

    def table(self, wanted: list[str]) -> Table:
        def misfit(header: tuple[int, int, str, list[str]]) -> tuple[int, int, int]:
            _, end, _, names = header
            absent = len(lacking(names, wanted))
            # Failing a full match, the header is the first line as wide as the table.
            return absent, -len(names) if absent else 0, end

        if (header := min(self._headers(), key=misfit, default=None)) is None:
            raise ValueError(f"{self.path} has no header in its first {TOP} lines.")
        start, end, separator, names = header
        has_row_names = self._has_row_names(end, separator, names, wanted)
        layout = Layout(
            self.path,
            f"text separated by {separator!r}",
            self.place,
            [(n, next(_reader([t], separator))) for n, t in enumerate(self.top[:start], 1)],
            (start + 1, ["", *names] if has_row_names else names),
            lambda: self.rows(end, separator),
            full_rows=has_row_names or separator == " ",
        )
        if lacking(names, wanted):
            if re.search(r'^\s*(\[\s*)?\{\s*"', "".join(self.top), re.MULTILINE):
                raise ValueError(
                    f"{self.path} looks like JSON: save it as JSON Lines, with one object on each "
                    f"line and nothing else. See {RECIPE}."
                )
            raise no_header(layout, wanted)
        table = table_of(layout, wanted)
        if self.joined:
            self._require_no_rows_joined(shape_of(layout, table), separator, len(table.names))
        return table

    def _require_no_rows_joined(self, shape: Shape, separator: str, size: int) -> None:
        for line, parts in self.joined.items():
            split = (part.strip().split(separator) for part in parts)
            rows = sum(len(cells) == size and shape.is_row(cells) for cells in split)
            if rows >= min(len(parts), 3):  # A line of a long text may look like one by luck.
                raise ValueError(
                    f"{self.place(line)}: quotation marks join lines that look like rows. Remove "
                    "the marks. If the lines are one cell, save the file without that column."
                )


def read_delimited(path: str, text: bytes, wanted: list[str]) -> Table | None:
    if not re.search(rb"[^\s,]", text):
        return None
    with _READING:
        limit = csv.field_size_limit(2**31 - 1)
        try:
            return _Text(path, text).table(wanted)
        except ValueError:
            # R, MySQL and Spark put a backslash before a quotation mark within a cell.
            if b'\\"' in text:
                with suppress(ValueError):
                    return _Text(path, text.replace(b'\\"', b'""')).table(wanted)
            raise
        finally:
            csv.field_size_limit(limit)
