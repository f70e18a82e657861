"""Read the formats that name each value's column: JSON Lines and Parquet."""

import io
import json
import re
from functools import lru_cache
from typing import Any

import numpy as np

from ...inputs.messages import log, quoted
from .sources import BATCH, MOST_BYTES, MOST_LINES, too_large
from .tables import RECIPE, Table, lacking, line_of, no_column, position

_NESTED = f"Save the value that you need as a column of its own: see {RECIPE}."
_COMMENT = rb"\s*+(?:#|//)[^\n]*+"


def is_json_lines(text: bytes) -> bool:
    """A lone line of JSON above other text is taken for a title."""
    comments = rb"(?:%b)*+\s*+" % _COMMENT
    return bool(re.match(rb'%b\{ *"[^\n]*+%b(\{|\Z)' % (comments, comments), text))


def read_json_lines(path: str, text: bytes, wanted: list[str]) -> Table:
    # Numbers stay as text. pandas.read_json would round long ids in a column that has a null.
    decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode
    names: dict[str, None] = {}
    columns: dict[str, list[str]] = {name: [] for name in wanted}
    lines = []

    @lru_cache(maxsize=1000)
    def keys_among(*keys: str) -> list[tuple[str, str | None]]:
        names.update(dict.fromkeys(keys))
        absent = lacking(keys, wanted)
        return [
            (name, None if name in absent else keys[position(path, [*keys], name)])
            for name in columns
        ]

    for line, content in enumerate(io.BytesIO(text), 1):
        if line % BATCH == 0:
            log.info("Read %d lines", line)
        if content.isspace():
            continue
        try:
            record = decode(content.decode())
        except (ValueError, RecursionError):
            if re.match(_COMMENT, content):
                continue
            record = None
        if not isinstance(record, dict):
            raise ValueError(
                f"{path}, line {line} is not one whole JSON object. Mend or remove the line."
            )
        for name, key in keys_among(*record):
            value = record.get(key)
            if isinstance(value, list | dict):
                problem = f"the value is a list or an object. {_NESTED}"
                raise ValueError(f"{path}, line {line}, column {quoted(name)}: {problem}")
            columns[name].append("" if value is None else str(value))
        lines.append(line)
    if lacking(names, wanted):
        raise no_column(path, [*names], wanted, f" For a value within another, see {RECIPE}.")
    cells = {name: np.array(each, object) for name, each in columns.items()}
    return Table(path, "JSON Lines", [*names], cells, np.array(lines), line_of(path))


def _as_text(column: Any) -> list[str]:
    """Floats go through NumPy, which writes one of any width in its shortest digits."""
    if str(column.type) in ("halffloat", "float"):
        texts = column.to_numpy(zero_copy_only=False).astype(str).tolist()
        return ["" if text == "nan" else text for text in texts]
    return ["" if value is None else str(value) for value in column.to_pylist()]


def read_parquet(path: str, wanted: list[str]) -> Table:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetFile
    except ImportError:
        advice = "Install it with: python -m pip install pyarrow"
        raise ValueError(f"{path} is a Parquet file, which needs pyarrow. {advice}") from None

    with open(path, "rb") as raw:
        try:
            file = ParquetFile(raw)
            names = file.schema_arrow.names
            rows = file.metadata.num_rows
            if lacking(names, wanted):
                raise no_column(path, names, wanted)
            keys = {name: names[position(path, names, name)] for name in wanted}
            if rows > MOST_LINES:
                raise too_large(path, f"{MOST_LINES:,} rows")
            if nested := [k for k in keys.values() if file.schema_arrow.field(k).type.num_fields]:
                raise ValueError(f"{path}: column {quoted(nested[0])} holds lists. {_NESTED}")
            columns = {name: np.empty(rows, object) for name in keys}
            done = size = 0
            for batch in file.iter_batches(BATCH, columns=[*{*keys.values()}], use_threads=False):
                for name, key in keys.items():
                    text = _as_text(batch[key])
                    size += sum(map(len, text))
                    if size > MOST_BYTES:
                        raise too_large(path)
                    columns[name][done : done + len(batch)] = text
                done += len(batch)
                log.info("Read %d rows", done)
        except MemoryError:
            raise
        except (pa.ArrowException, OSError) as error:
            raise ValueError(f"{path} cannot be read as Parquet. Save it again. {error}") from error
    return Table(path, "Parquet", names, columns, np.arange(rows) + 1, line_of(path, "row"))
