"""The reader itself: folders, exact cells, encodings and progress."""

import csv
import io
import json
import logging
import random
import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest

from prmetrics.reporting.reading import lines, records, workbooks
from prmetrics.reporting.reading.files import read_table

WANTED = ["y", "s"]
FRAME = pd.DataFrame({"y": [1, 0] * 300, "s": np.arange(600) + 0.5})
WRITERS = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "xlsx": lambda frame, path: frame.to_excel(path, index=False),
}


def folder(path, parts):
    for name, text in parts.items():
        (path / name).parent.mkdir(exist_ok=True)
        (path / name).write_text(text)
    return str(path)


def test_parts_are_one_table_whose_rows_know_their_part(tmp_path):
    parts = {"p0": "y,s\n1,a\n", "p1": "", "p2": "y,s\n", "p3": "s,y\n\nb,0\nc,1\n"}
    table = read_table(folder(tmp_path, parts | {"_SUCCESS": "x", ".p0.crc": "\0"}), WANTED)
    assert table.columns["s"].tolist() == ["a", "b", "c"]
    assert table.line(0).endswith("p0, line 2")
    assert table.keeping(np.array([False, True, True])).line(0).endswith("p3, line 3")


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"p0": "y,s\n1,2\n", "p1": "y,s,t\n1,2,3\n"}, "p1 .*not parts"),
        ({"p0": "y,s\n1,2\n", "p1": "y;s\n1;2\n"}, "p1 .*';'.*not parts"),
        ({"p0": "y,s\n1,2\n", "p1": "1,2\n0,3\n"}, "p1 has no column.*no header"),
        ({"p0": "y,s\n1,2\n", "p1/p0": "y,s\n1,2\n"}, "p1 is a folder within"),
        ({"_SUCCESS": ""}, "is empty"),
    ],
)
def test_mismatched_parts_are_refused(tmp_path, parts, message):
    with pytest.raises(ValueError, match=message):
        read_table(folder(tmp_path, parts), WANTED)


def test_long_ids_beside_a_gap_stay_exact(tmp_path):
    ids = [2**62 + 1, None, 2**62 + 2]
    pd.DataFrame({"id": pd.array(ids, "Int64")}).to_parquet(tmp_path / "a")
    (tmp_path / "b").write_text("\n".join(json.dumps({"id": each}) for each in ids))
    for name in "ab":
        found = read_table(str(tmp_path / name), ["id"]).columns["id"]
        assert found.tolist() == [str(ids[0]), "", str(ids[2])]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_parquet_floats_are_their_shortest_decimals(tmp_path, dtype):
    scores = (np.random.default_rng(0).random(2000) ** 8).astype(dtype)
    pd.DataFrame({"s": scores}).to_parquet(tmp_path / "a")
    found = read_table(str(tmp_path / "a"), ["s"]).columns["s"]
    assert [*map(float, found)] == [float(str(score)) for score in scores]


def test_without_pyarrow_the_error_says_how_to_get_it(tmp_path, monkeypatch):
    FRAME.to_parquet(tmp_path / "a")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ValueError, match="python -m pip install pyarrow"):
        read_table(str(tmp_path / "a"), WANTED)


def test_too_many_parquet_rows_are_refused(tmp_path, monkeypatch):
    FRAME.to_parquet(tmp_path / "a")
    monkeypatch.setattr(records, "MOST_LINES", 599)
    with pytest.raises(ValueError, match="limit is 599 rows"):
        read_table(str(tmp_path / "a"), WANTED)


@pytest.mark.parametrize("separator", ",;\t")
def test_awkward_cells_read_back_and_know_their_lines(tmp_path, separator):
    rng, text, expected = random.Random(0), io.StringIO(), []
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(["y", "s", "t"])
    for i in range(350):
        cells = ["x" + "".join(rng.choices('ab "\n,;\té', k=rng.randrange(5))) for _ in "st"]
        expected.append((text.getvalue().count("\n") + 1, cells[0]))
        writer.writerow([i, *cells])
    (tmp_path / "a").write_bytes(text.getvalue().encode())
    table = read_table(str(tmp_path / "a"), WANTED)
    assert table.columns["s"].tolist() == [cell for _, cell in expected]
    for row in range(0, 350, 7):
        assert table.line(row).endswith(f"line {expected[row][0]}")


def test_no_stray_quote_among_tabs_loses_a_row(tmp_path):
    rng = random.Random(0)
    for _ in range(60):
        texts = rng.choices(['"a', 'a"', '"', '"a" b', '""', "a", '"a"'], k=12)
        rows = [f"{texts[i]}\t{texts[i + 6]}\t1\t{i}\n" for i in range(6)]
        (tmp_path / "a").write_text("t\tu\ty\ts\n" + "".join(rows))
        assert read_table(str(tmp_path / "a"), WANTED).columns["s"].tolist() == [*"012345"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("before", [0, 1, 20_000])
def test_one_accent_is_read_wherever_it_comes(tmp_path, encoding, before):
    for word in ["é", "Müller", "£5", "½ °C", "“São”", "charset=cp1252 ñ"]:
        text = "label,score,name\n" + "0,0.25,a\n" * before + f"1,0.5,{word}\n"
        (tmp_path / "a").write_bytes(text.encode(encoding))
        assert read_table(str(tmp_path / "a"), ["label", "name"]).columns["name"][-1] == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["$p$", "a^2", "__y__", "%pos", "✓", "имя", "标签", "😀"])
def test_symbols_do_not_decide_the_encoding(tmp_path, encoding, name):
    for word, end in product(["1", "✗", "é", "да", "👍"], ["", "\n"]):  # odd and even lengths
        (tmp_path / "a").write_bytes(f"{name},y\n{word},1\n{word},0\n{end}".encode(encoding))
        assert read_table(str(tmp_path / "a"), [name]).columns[name].tolist() == [word] * 2


@pytest.mark.parametrize("form", WRITERS)
def test_batches_are_logged_and_lose_no_row(tmp_path, monkeypatch, caplog, form):
    WRITERS[form](FRAME[:550], tmp_path / f"a.{form}")
    monkeypatch.setattr(lines, "AT_ONCE", 100)
    for module in records, workbooks:
        monkeypatch.setattr(module, "BATCH", 100)
    limit = csv.field_size_limit()
    with caplog.at_level(logging.INFO, "prmetrics"):
        table = read_table(str(tmp_path), WANTED)
    assert table.columns["s"].astype(float).tolist() == FRAME.s[:550].tolist()
    assert len(caplog.records) >= 5
    assert csv.field_size_limit() == limit
