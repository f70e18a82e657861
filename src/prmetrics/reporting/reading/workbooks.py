"""Read the sheet of an xlsx workbook that has the wanted columns.

`pandas.read_excel` will not serve: it empties merged cells, cannot tell an empty cell from a
formula that was never calculated, and fills the rectangle out to a sheet's furthest stray cell.
"""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ...inputs.messages import listing, log, quoted
from .lines import TOP, Layout, Line, filled, no_header, table_of
from .sources import BATCH, FORMATS, too_large
from .tables import Table, lacking, line_of

MOST_WORKBOOK_BYTES = 500_000_000  # once unpacked
MOST_CELLS = 10_000_000
UNCALCULATED = "#UNCALCULATED!"
_LOADING = threading.Lock()  # Python's filters of warnings are shared by all threads.


Rows = list[list[str]]


def _xml_of(content: bytes) -> bytes:
    """All its parts. Counting the cells' tags is hundreds of times quicker than parsing them."""
    from openpyxl.worksheet.cell_range import CellRange

    with ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_WORKBOOK_BYTES:
            raise OverflowError
        xml = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    merged = (CellRange(ref.decode()).size for ref in re.findall(rb'mergeCell ref="(.*?)"', xml))
    spanned = sum(size["rows"] * size["columns"] for size in merged)
    if xml.count(b"<c") + xml.count(b":c") + spanned > MOST_CELLS:
        raise OverflowError
    return xml


def _sheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook

    xml = _xml_of(content)
    is_stale = b'fullCalcOnLoad="1"' in xml  # A formula's 0 then only holds a place.
    values = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    # Only the slower way of loading tells of formulas and merged cells.
    has_more = re.search(rb"[<:](f|mergeCell)[ >]", xml)
    whole: Any = has_more and load_workbook(io.BytesIO(content), keep_links=False)
    sheets: list[Any] = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    cells = 0
    for sheet in sheets:
        details = whole and whole[sheet.title]
        sheet.reset_dimensions()  # Some programs state a wrong size.
        rows = []
        for row in sheet.iter_rows():
            rows.append([_text(cell, details, is_stale) for cell in row])
            cells += max(len(row), 1)
            if cells > MOST_CELLS:
                raise OverflowError
            if len(rows) % BATCH == 0:
                log.info("Loaded %d rows", len(rows))
        for span in details.merged_cells.ranges if details else []:
            column = span.min_col - 1
            spanned = rows[span.min_row - 1 : span.max_row]
            for texts in spanned:
                texts += [""] * (column + 1 - len(texts))
                texts[column] = spanned[0][column]
        if any(map(filled, rows)):
            yield sheet.title, rows


def _text(cell: Any, details: Any, is_stale: bool) -> str:
    is_unset = cell.data_type == "n" and (cell.value is None or (is_stale and cell.value == 0))
    if is_unset and details and hasattr(cell, "row") and details[cell.coordinate].data_type == "f":
        return UNCALCULATED
    return "" if cell.value is None else str(cell.value)


def _visible_sheets(path: str) -> dict[str, Rows]:
    content = Path(path).read_bytes()
    try:
        # openpyxl warns of the parts that it would lose on saving.
        with _LOADING, warnings.catch_warnings(action="ignore"):
            return dict(_sheets(content))
    except OverflowError:
        limit = f"{MOST_WORKBOOK_BYTES / 1e6:g} MB unpacked or {MOST_CELLS:,} cells"
        raise too_large(path, f"{limit} for a workbook") from None
    except MemoryError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook.
        raise ValueError(f"{path} is a zip file, but not a sound xlsx one. {FORMATS}") from error


def _layout(path: str, sheet: str, rows: Rows, wanted: list[str]) -> Layout:
    def misfit(row: int) -> tuple[int, int]:
        absent = len(lacking(rows[row], wanted))
        return absent, -filled(rows[row]) if absent else 0

    start = min(range(len(rows[:TOP])), key=misfit)
    names = rows[start]
    lines = list(enumerate(rows, 1))

    def below() -> Iterator[Line]:
        """In a sheet no cell can be pushed out of place, so each row is as long as the header."""
        for line, cells in lines[start + 1 :]:
            yield line, cells[: len(names)] + [""] * (len(names) - len(cells))

    place = line_of(f"{path}, sheet {quoted(sheet)}", "row")
    return Layout(path, "xlsx", place, lines[:start], lines[start], below)


def read_workbook(path: str, wanted: list[str]) -> Table | None:
    sheets = _visible_sheets(path)
    if not sheets:
        return None
    layouts = {sheet: _layout(path, sheet, rows, wanted) for sheet, rows in sheets.items()}
    fitting = [sheet for sheet in sheets if not lacking(layouts[sheet].header[1], wanted)]
    if not fitting:
        nearest = min(layouts.values(), key=lambda layout: len(lacking(layout.header[1], wanted)))
        error = no_header(nearest, wanted)
        raise type(error)(f"{error} Hidden sheets are not read.")
    if len(fitting) > 1:
        raise ValueError(
            f"{path} has these columns on several sheets: {listing(fitting)}. "
            "Save the one to judge as a file of its own."
        )
    table = table_of(layouts[fitting[0]], wanted)
    for name, cells in table.columns.items():
        if (found := cells == UNCALCULATED).any():
            cure = "Open the workbook in a spreadsheet program, recalculate it and save it."
            raise table.refusal(name, found, f"the formula has not been calculated. {cure}")
    return table
