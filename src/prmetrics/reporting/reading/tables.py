"""The table that every kind of file becomes, and how a column is found by its name."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ...inputs.arrays import Array
from ...inputs.messages import listing, quoted

RECIPE = "the book's recipe 'Get your predictions into a table'"
NAME_ENCODING = "Name an encoding such as shift_jis with --encoding (in Python, encoding)."


class NoSuchColumn(ValueError):
    """A table lacks a column that was asked for."""


def folded(text: str) -> str:
    """A name or a label without its letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass(frozen=True, eq=False)
class Table:
    path: str
    form: str  # such as "Parquet" or "text separated by ';'"
    names: list[str]  # of all the file's columns
    columns: dict[str, Array]  # the text of each wanted column
    records: Array  # each row's number, by which `locate` knows it
    locate: Callable[[int], str]  # the file and line of a record
    files: Array | None = None  # in a folder, the path of each row's part

    def __len__(self) -> int:
        return len(self.records)

    def line(self, row: int) -> str:
        return self.locate(int(self.records[row]))

    def refusal(self, name: str, at_fault: Array, problem: str) -> ValueError:
        """Names the first of the rows at fault. Its cell takes the place of {} in the problem."""
        row = int(at_fault.argmax())
        problem = problem.replace("{}", quoted(self.columns[name][row].strip()[:60]), 1)
        return ValueError(f"{self.line(row)}, column {quoted(name)}: {problem}")

    def keeping(self, rows: Array) -> "Table":
        if rows.all():
            return self
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        files = None if self.files is None else self.files[rows]
        return replace(self, columns=columns, records=self.records[rows], files=files)


def line_of(path: str, noun: str = "line") -> Callable[[int], str]:
    return lambda number: f"{path}, {noun} {number}"


def lacking(names: Iterable[str], wanted: list[str]) -> list[str]:
    present = set(map(folded, names))
    return [name for name in wanted if folded(name) not in present]


def no_column(path: str, names: list[str], wanted: list[str], hint: str = "") -> NoSuchColumn:
    absent = listing(lacking(names, wanted) or wanted)
    shown = listing((name.strip()[:60] for name in names if name.strip()), 100)
    if not absent.isascii():
        hint += f" {NAME_ENCODING}"
    return NoSuchColumn(f"{path} has no column {absent}. Its columns are {shown}.{hint}")


def position(where: str, names: list[str], name: str) -> int:
    """Which column has this name. An exact match wins over one in another letter case."""
    exact = [i for i, each in enumerate(names) if each.strip() == name.strip()]
    found = exact or [i for i, each in enumerate(names) if folded(each) == folded(name)]
    if len(found) > 1:
        raise ValueError(
            f"{where}: {len(found)} columns are named {quoted(name)} (numbers "
            f"{listing(i + 1 for i in found)}). Rename all but one."
        )
    return found[0]
