"""Read a file of any supported kind, or a folder of parts, as one table."""

import os
from bisect import bisect
from itertools import accumulate

import numpy as np

from .delimited import read_delimited
from .records import is_json_lines, read_json_lines, read_parquet
from .sources import MOST_BYTES, MOST_LINES, text_of, too_large
from .tables import RECIPE, Table, lacking
from .workbooks import read_workbook


def _read_file(path: str, wanted: list[str], encoding: str | None) -> Table | None:
    """The table, or None if the file is empty. Its first bytes say what it is, not its name."""
    with open(path, "rb") as file:
        start = file.read(5)
    if start == b"PAR1\x15":
        return read_parquet(path, wanted)
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(path, wanted)
    text = text_of(path, start.startswith(b"\x1f\x8b"), encoding)
    read = read_json_lines if is_json_lines(text) else read_delimited
    return read(path, text, wanted)


def files_at(path: str) -> list[str]:
    """The files to read: this one, or the parts in this folder."""
    if not os.path.isdir(path):
        return [path]
    # Spark and its kin keep notes beside the parts, such as _SUCCESS and .part-0.crc.
    names = sorted(name for name in os.listdir(path) if not name.startswith(("_", ".")))
    return [os.path.join(path, name) for name in names]


def _joined(path: str, parts: list[Table]) -> Table:
    starts = [0, *accumulate(map(len, parts))]

    def locate(row: int) -> str:
        part = bisect(starts, row) - 1
        return parts[part].line(row - starts[part])

    first = parts[0]
    for part in parts:
        odd = lacking(first.names, part.names) + lacking(part.names, first.names)
        # A line of JSON may leave out a key with no value.
        if part.form != first.form or (odd and part.form != "JSON Lines"):
            raise ValueError(
                f"{first.path} ({first.form}) and {part.path} ({part.form}) differ in form or "
                "columns, so they are not parts of one table. Give the path of one file."
            )
    columns = {n: np.concatenate([part.columns[n] for part in parts]) for n in first.columns}
    files = np.repeat(np.array([part.path for part in parts], object), np.diff(starts))
    return Table(path, first.form, first.names, columns, np.arange(starts[-1]), locate, files)


def read_table(path: str, wanted: list[str], encoding: str | None = None) -> Table:
    """The wanted columns as text, without the blank rows."""
    paths = files_at(path)
    size = sum(map(os.path.getsize, paths))
    if odd := next((each for each in paths if not os.path.isfile(each)), None):
        raise ValueError(
            f"{odd} is a folder within a folder, a pipe or a device. Give a saved file, or one "
            f"folder of them. For partitioned Parquet, see {RECIPE}."
        )
    if size > MOST_BYTES:
        raise too_large(path)
    parts: list[Table] = []
    rows = 0
    for each in paths:
        if (part := _read_file(each, wanted, encoding)) is not None:
            parts.append(part)
            if (rows := rows + len(part)) > MOST_LINES:
                raise too_large(path)
    if not rows:
        raise ValueError(f"{path} {'has no rows under its header' if parts else 'is empty'}.")
    return parts[0] if len(paths) == 1 else _joined(path, parts)
