"""Files as people save them give the clean file's result, or a message that names the cause."""

import gzip
import io
import json
import uuid
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import average_precision_score

import prmetrics as pm
from prmetrics.reporting.reading import files, sources, workbooks

LABELS = [1, 0, 1, 1, 0, 0, 1, 0]
SCORES = [0.93, 0.83, 0.57, 0.35, 0.29, 0.14, 0.07, 4.7e-07]
FRAME = pd.DataFrame({"name": ["Zoë", *"bcdefgh"], "label": LABELS, "score": SCORES})
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")
HEAD, *ROWS = CLEAN.splitlines()
SEMICOLONS = FRAME.to_csv(index=False, sep=";", decimal=",", lineterminator="\n")
PERCENTS = ["93%", "83%", "57%", "35%", "29%", "14 %", "7.0%", "4.7e-05%"]


def lines(*texts):
    return "\n".join(texts) + "\n"


def labelled(positive, negative):
    return FRAME.assign(label=[positive if y else negative for y in LABELS]).to_csv(index=False)


def from_r(separator, decimal):
    rows = [
        [f'"{i}"', f'"{name}"', "TRUE" if y else "FALSE", str(score).replace(".", decimal)]
        for i, (name, y, score) in enumerate(FRAME.itertuples(index=False), 1)
    ]
    return lines(*map(separator.join, [['""', '"name"', '"label"', '"score"'], *rows]))


@pytest.fixture
def read(tmp_path):
    def read(content, label="label", score="score", **options):
        path = tmp_path / "file"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        found = pm.report(label, score, data=path, **options).to_dict()
        assert found["file"] == str(path)
        return found | {"file": None}

    return read


def assert_clean(found, threshold=0.57):
    expected = pm.report("label", "score", data=FRAME, threshold=threshold).to_dict()
    assert found | {"positive_class": "1"} == expected
    model = found["models"]["score"]
    assert model["average_precision"]["value"] == pytest.approx((1 + 2 / 3 + 3 / 4 + 4 / 7) / 4)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def hiding(book, name):
    book[name].sheet_state = "hidden"
    return book


def edited(book, old, new):
    """The workbook's bytes, with some of its XML replaced."""
    book.save(before := io.BytesIO())
    with zipfile.ZipFile(before) as parts, zipfile.ZipFile(after := io.BytesIO(), "w") as archive:
        assert any(old in parts.read(name) for name in parts.namelist())
        for name in parts.namelist():
            archive.writestr(name, parts.read(name).replace(old, new))
    return after.getvalue()


def write_table(separator):
    return from_r(separator, ".").removeprefix(f'""{separator}')


JSON_LINES = lines(*map(json.dumps, FRAME.to_dict("records")))
TABS = CLEAN.replace(",", "\t")
SHEET = [list(FRAME), *FRAME.to_numpy().tolist()]
FORMULA = workbook(a=[*SHEET[:-1], ["h", 0, "=47/10^8"]])
NO_VALUE = b"<v />" if openpyxl.LXML is False else b"<v></v>"
FORMS = {
    "csv": CLEAN,
    "tsv": FRAME.to_csv(index=False, sep="\t"),
    "bars": FRAME.to_csv(index=False, sep="|"),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzip of utf-16 with semicolons": gzip.compress(SEMICOLONS.encode("utf-16")),
    "pandas index": FRAME.to_csv(),
    "write.csv": from_r(",", "."),
    "write.csv2": from_r(";", ","),
    "decimal commas": SEMICOLONS,
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "semicolons with points": FRAME.to_csv(index=False, sep=";"),
    "byte-order mark": FRAME[["label", "score"]].to_csv(index=False).encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-16 with no mark, not starting in ASCII": CLEAN.replace("name", "имя").encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "sep line": "sep=;\n" + SEMICOLONS,
    "sep line after a mark": ("sep=:\n" + CLEAN.replace(",", ":")).encode("utf-8-sig"),
    "title": "Each label and score, by case, in full, for May\n\n" + CLEAN,
    "padded title": "Results;;\n;;\n" + SEMICOLONS,
    "title with an open quote": '"Results\n' + CLEAN,
    "blank rows": lines("", HEAD, "", *ROWS[:3], ",,", "  ", "\t", *ROWS[3:], "", ",,,,"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "spaces before quotes": from_r(", ", "."),
    "header case": lines("Name, LABEL\xa0,Score ", *ROWS),
    "separator ending each row": lines(HEAD, *(row + "," for row in ROWS)),
    "empty last cells left out": lines(HEAD + ",note", ROWS[0] + ",late", *ROWS[1:]),
    "a last number left out": lines(HEAD + ",age", *(row + ",40" for row in ROWS[:5]), *ROWS[5:]),
    "titles that share a word": "Made by,Ann,QA\nChecked by,Bo,QA\n" + CLEAN,
    "a line like a row in a long cell": CLEAN.replace("Zoë", '"Reply as\nx,1,0.5\nand stop"'),
    "quoted line break": CLEAN.replace("Zoë", '"two\nlines, ""quoted"""'),
    "very long cell": CLEAN.replace("Zoë", '"a\n' + "x" * 200_000 + '"'),
    "repeated unused column": lines(HEAD + ",name", *(row + ",x" for row in ROWS)),
    "labels as 1.0": labelled("1.0", "0.0"),
    "labels as 1,0": labelled("1,0", "0,0"),
    "labels as TRUE": labelled("TRUE", "false"),
    "labels as -1": labelled("+1", "-1"),
    "labels in several spellings": CLEAN.replace("c,1", "c,True").replace("d,1", "d,1.0"),
    "exponents": FRAME.to_csv(index=False, float_format="%.2E"),
    "percentages": FRAME.assign(score=PERCENTS).to_csv(index=False),
    "percentages with commas": FRAME.assign(score=PERCENTS).to_csv(sep=";").replace(".", ","),
    "write.table": write_table(" "),
    "write.table with tabs": write_table("\t"),
    "write.table with commas": write_table(","),
    "write.table with a quote in a cell": write_table(" ").replace("Zoë", 'a \\"b c\\"'),
    "write.table with tabs and a quote": write_table("\t").replace("Zoë", '15\\"'),
    "aligned by spaces": FRAME.to_string(index=False, float_format=str),
    "joined parts": lines(HEAD, *ROWS[:3], HEAD, HEAD, *ROWS[3:], HEAD),
    "joined parts with marks": lines("\ufeff" + HEAD, *ROWS[:3], "\ufeff" + HEAD, *ROWS[3:]),
    "joined parts, one in capitals": lines(HEAD, *ROWS[:3], HEAD.upper(), *ROWS[3:]),
    "joined parts, one quoted": lines(HEAD, *ROWS[:3], '"name","label","score"', *ROWS[3:]),
    "joined parts from R": write_table(" ").replace('"4"', '"name" "label" "score"\n"1"'),
    "tabs with a quoted line break": TABS.replace("Zoë", '"a\tb\nc"'),
    "a line of prose with commas": CLEAN.replace("Zoë", '"well, yes, no\nmaybe"'),
    "stray quotes among tabs": TABS.replace("b\t0", '"b\t0').replace("f\t", '15"\t'),
    "a lone quote among tabs": TABS.replace("b\t0", '"b\t0'),
    "unquoted row names": write_table("\t").replace('"', ""),
    "backslashes before quotes": CLEAN.replace("Zoë", r'"said \"no\", and left"'),
    "a backslash before a closing quote": CLEAN.replace("Zoë", r'"C:\"'),
    "a header cell of two lines": CLEAN.replace("name", '"full\nname"'),
    "titles with numbers": "Run,7,\nThreshold,,0.5\nMade,2024-05-01,12:00\n" + CLEAN,
    "a row of group names": "case,result,result\n" + CLEAN,
    "a comment that names the columns": f"# {HEAD}\n" + CLEAN,
    "a class named as its column": CLEAN.replace("Zoë", "label"),
    "json lines": JSON_LINES,
    "json lines, gzipped with gaps": gzip.compress(JSON_LINES.replace("\n", "\r\n\n").encode()),
    "json lines of booleans": JSON_LINES.replace(": 1,", ": true,").replace(": 0,", ": false,"),
    "json lines with other keys": JSON_LINES.replace('"name": "b"', '"x": [{"label": 5}]'),
    "csv in a fence": f"```csv\n{CLEAN}```",
    "json lines in a fence": f"```json\n{JSON_LINES}```\n",
    "json lines behind comments": f"# From May\n\n// by a script\n{JSON_LINES}",
    "savetxt": lines("# label score", *map("{} {:.18e}".format, LABELS, SCORES)),
    "savetxt with commas": lines("# May", "# label,score", *map("{},{}".format, LABELS, SCORES)),
    "json as a title": '{"model": "forest"}\n' + CLEAN,
    "parquet": FRAME.to_parquet(),
    "parquet of float32": FRAME.astype({"score": "float32", "label": bool}).to_parquet(),
    "parquet of categories": FRAME.astype({"label": str}).astype("category").to_parquet(),
    "xlsx with a hidden copy": hiding(workbook(old=SHEET[:4], new=SHEET), "old"),
    "xlsx with a formula": edited(FORMULA, NO_VALUE, b"<v>4.7e-07</v>"),
    "xlsx with an unused formula": workbook(a=[*SHEET[:-1], ["=1+1", *SHEET[-1][1:]]]),
    "xlsx with an extension": edited(
        workbook(a=SHEET), b"</worksheet>", b'<extLst><ext uri="x"/></extLst></worksheet>'
    ),
    "xlsx": workbook(a=SHEET),
    "xlsx with a title and gaps": workbook(a=[["Results"], [], *SHEET[:4], [], *SHEET[4:]]),
    "xlsx behind other sheets": workbook(empty=[], notes=[["About"]], results=SHEET),
    "xlsx with a note at the side": workbook(a=[*SHEET[:-1], [*SHEET[-1], None, "note"]]),
    "xlsx of booleans and text": workbook(
        a=[["label", "score"], *zip(map(bool, LABELS), PERCENTS, strict=True)]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(read, form):
    assert_clean(read(FORMS[form], threshold=0.57))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_text_labels_in_any_case_and_encoding(read, encoding):
    text = labelled("décès", "none").replace("c,décès", "c, DÉCÈS ").encode(encoding)
    found = read(text, pos_label="Décès", threshold=0.57, encoding=encoding)
    assert found["positive_class"] == "Décès"
    assert_clean(found)
    assert read(text, pos_label="Décès", threshold=0.57) == found


@pytest.mark.parametrize(("encoding", "names"), [("shift_jis", "アイツ"), ("cp1251", "дая")])
@pytest.mark.parametrize("form", ["csv", "json", "parts"])
def test_no_guess_of_the_encoding_merges_classes(tmp_path, encoding, names, form):
    frame = pd.DataFrame({"y": [*names] * 20, "d": [names[0], names[2], names[1]] * 20})
    text = frame.to_csv(index=False)
    if form == "json":
        text = frame.to_json(orient="records", lines=True, force_ascii=False)
    (tmp_path / "part-1").write_bytes(text.encode(encoding))
    path = tmp_path / "part-1"
    if form == "parts":
        (tmp_path / "part-0").write_text("y,d\n")
        path = tmp_path
    for named in None, encoding:
        found = pm.report("y", y_pred="d", data=path, encoding=named).to_dict()
        assert found["models"]["d"]["metrics"]["accuracy"]["value"] == pytest.approx(1 / 3)
        assert found["warnings"] == []
    assert {*found["models"]["d"]["per_class"]} == {*names}


def test_an_error_from_a_wrong_guess_names_the_encoding(read):
    with pytest.raises(ValueError, match=r"No label is 'да'.*--encoding"):
        read(labelled("да", "нет").replace("ë", "e").encode("cp1251"), pos_label="да")
    with pytest.raises(ValueError, match=r"no column 'метка'.*--encoding"):
        read("метка,score\n1,0.5\n".encode("cp1251"), label="метка")
    with pytest.raises(ValueError, match="not text in ascii"):
        read(CLEAN, encoding="ascii")
    for name in "klingon", "base64":
        with pytest.raises(ValueError, match="no encoding called"):
            read(CLEAN, encoding=name)


def test_hidden_rows_are_rows(read):
    book = workbook(a=[["Title"], *SHEET])
    for row in 1, 4, 5, 40:  # Neither the title nor an empty row is a case.
        book["a"].row_dimensions[row].hidden = True
    assert read(book) == read(CLEAN)


def test_a_merged_cell_holds_its_value_in_every_row(read):
    rows = FRAME.assign(site=["x"] * 5 + ["y"] * 3).sort_values(["site", "label"], kind="stable")
    book = workbook(a=[["Results"], list(rows), *rows.to_numpy().tolist()])
    for cells in "A1:D1", "B3:B4", "B5:B7", "D3:D7", "D8:D10":
        book["a"].merge_cells(cells)
    expected = pm.report("label", "score", data=rows, by="site").to_dict()
    assert read(book, by="site") == expected


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_parquet_gives_what_its_data_frame_gives(read, dtype):
    ids = [uuid.UUID(int=(250 + i // 2) << 120) for i in range(8)]  # Their bytes are not UTF-8.
    frame = FRAME.astype({"score": dtype}).assign(who=[*map(str, ids)])
    table = pa.table(frame.drop(columns="who"))
    table = table.append_column("who", pa.array([each.bytes for each in ids], pa.uuid()))
    pq.write_table(table, content := io.BytesIO())
    options = {"groups": "who", "threshold": 0.57}
    expected = pm.report("label", "score", data=frame, **options).to_dict()
    found = read(content.getvalue(), **options)
    assert found["groups"] == 4
    assert found["models"]["score"]["at_threshold"] == expected["models"]["score"]["at_threshold"]


@pytest.mark.parametrize("before", [0, 3, 7])
@pytest.mark.parametrize("end", ["\n", "\r"])
def test_the_limit_on_a_line_is_exact(read, monkeypatch, before, end):
    def with_line_of(size):
        return end.join([HEAD, *ROWS[:before], "x" * (size - 6) + ",1,0.5", *ROWS[before:]])

    monkeypatch.setattr(sources, "LONGEST_LINE", 100)
    assert read(with_line_of(100))["rows"] == 9
    with pytest.raises(ValueError, match="line of over 100 bytes"):
        read(with_line_of(101))


@pytest.mark.parametrize("positive", [0, "0", "0.0", False, "FALSE"])
def test_the_positive_class_may_be_zero(read, positive):
    found = read(CLEAN, pos_label=positive)["models"]["score"]["average_precision"]["value"]
    assert found == pytest.approx(average_precision_score(LABELS, SCORES, pos_label=0))


def test_an_exact_name_wins_over_another_case(read):
    assert_clean(read(lines("Score,label,score", *ROWS), threshold=0.57))


@pytest.mark.parametrize(
    "style", [repr, lambda x: repr(x).replace(".", ","), lambda x: f"{x:.18e}"]
)
def test_scores_are_read_to_the_last_bit(tmp_path, style):
    scores = np.random.default_rng(0).random(500) ** 8
    path = tmp_path / "scores.csv"
    path.write_text(lines("y;s", *(f"{i % 2};{style(s)}" for i, s in enumerate(scores.tolist()))))
    thresholds = pm.report("y", "s", data=path)._results.curves["s"].thresholds
    assert thresholds.tolist() == sorted(scores, reverse=True)


def test_a_percentage_is_flagged_at_its_own_threshold(read):
    assert 0.7 / 100 < 0.007
    found = read("label,score\n1,0.7%\n0,0.6%\n", threshold=0.007)["models"]["score"]
    assert (found["at_threshold"]["tp"], found["at_threshold"]["fp"]) == (1, 0)


@pytest.mark.parametrize(
    "groups", [[10, 9, 9, 100, 2, 2, 31, 10], list("zzbaBcca"), [1.0, 12.0] * 4]
)
def test_groups_in_a_file_resample_as_in_a_frame(read, groups):
    frame = FRAME.assign(who=groups)
    expected = pm.report("label", "score", data=frame, groups="who").to_dict()
    assert read(frame.to_csv(), groups="who")["models"] == expected["models"]


def test_which_groups_are_the_same(read):
    def with_groups(*names):
        return read(FRAME.assign(who=names * 2).to_csv(), groups="who")

    assert with_groups("007", "7", "7.0", " 7")["groups"] == 2
    assert with_groups("é a", "e\u0301 a", "é\xa0a", "b")["groups"] == 2
    assert with_groups("a", "A", "b", "c")["groups"] == 4


# The next row is on line 9.
AWKWARD = lines("sep=,", "A title", "", HEAD, '"two', 'lines",1,0.9', "", "b,0,0.1")
MANY = lines(HEAD, *ROWS * 20)  # 161 lines, which is past those searched for the header
REFUSED = {
    "empty score": (AWKWARD + "c,1,\n", "line 9, column 'score': the value is missing"),
    "NA label": (AWKWARD + "c,NA,0.5\n", "line 9: the label 'NA' marks a missing value"),
    "NaN score": (AWKWARD + "c,1,NaN\n", "line 9, column 'score'.*--drop-missing"),
    "short row": (AWKWARD + "c,1\nd,0,1\n", "line 9, column 'score': the value is missing"),
    "cut short": (CLEAN + "c,1", "line 10 has too few cells"),
    "a row with no score above the header": ("a,1,NA\n" + CLEAN, "line 2 is the header"),
    "only a name": (AWKWARD + "c,,\n", "line 9, column 'label': the value is missing"),
    "a word": (AWKWARD + "c,1,high\n", "line 9, column 'score': 'high' is not a score"),
    "after a line break": (AWKWARD + '"c\nd",1,x\n', "line 9, column 'score': 'x'"),
    "windows line ends": ((AWKWARD + "c,1,?\n").replace("\n", "\r\n"), "line 9, column"),
    "in a gzip": (gzip.compress((AWKWARD + "c,1,?").encode()), "line 9, column 'score'"),
    "in a sheet": (
        workbook(May=[["Title"], [], SHEET[0], ["a\nb", 1, 0.5], [], ["c", 0, "#DIV/0!"]]),
        "sheet 'May', row 6, column 'score': '#DIV/0!'",
    ),
    "third label": (CLEAN + "Total,4,3.2\n", "line 10, column 'label': '4' is one of more"),
    "another header": (CLEAN + "name,score,label\n", "line 10: this header differs"),
    "text labels": (labelled("yes", "no"), "'yes', 'no'.*--positive"),
    "labels 1 and 2": (labelled(2, 1), "'2', '1'.*--positive"),
    "unquoted decimal comma": (AWKWARD + "c,1,0,5\n", "line 9: there are 4 cells.*header has 3"),
    "late long row": (MANY + "c,1,0,5\n", "line 162: there are 4 cells"),
    "late longer row": (MANY + "c,1,0.5,,,x\n", "line 162: there are 6 cells"),
    "long row with a stray quote": (lines(HEAD, '"a" b,1,0,5', *ROWS), "line 2: there are 4"),
    "open quote": (AWKWARD + '"c,1,0.5\nd,0,0.2\n', "line 9: a quotation mark"),
    "open quote at the end": (AWKWARD + '"c,1,0.5\n', "line 9: a quotation mark"),
    "quote that swallows a row": (AWKWARD + '"c,1,0.5\n"d,0,0.2\n', "line 9: a quotation mark"),
    "comma among points": (CLEAN + 'i,1,"1,250"\n', "line 10.*mixes decimal commas and points"),
    "percent among plain": (CLEAN + "i,1,50%\n", "line 10.*mixes percentages"),
    "thousands comma": ('label,score\n0,950\n1,"1,250"\n', "line 3.*decimals or thousands"),
    "thousands point": ("label;score\n0;950\n1;1.250\n", "line 3.*decimals or thousands"),
    "thousands point among commas": ("label,score\n0,950\n1,1.250\n", "line 3.*or thousands"),
    "a tensor": (AWKWARD + "c,1,tensor(0.5)\n", "line 9.*Get your predictions into a table"),
    "json behind prose": ("Here they are:\n" + JSON_LINES, "looks like JSON"),
    "nested json": ('{"label": 1, "out": {"score": 0.5}}', "no column.*Get your predictions"),
    "after a savetxt header": ("# May\n# label score\n1 0.5\n0 x\n", "line 4, column 'score'"),
    "too many digits": (f"label,score\n0,{2**53}\n1,{2**53 + 1}\n", "line 3.*too many digits"),
    "unknown column": (
        "A title\n" + CLEAN.replace("score", "risk"),
        "no column 'score'. Its columns are 'name', 'label', 'risk'",
    ),
    "no known column": ("Title\na;b\n1;0,5\n", "no column 'label', 'score'.* are 'a', 'b'"),
    "colons as separators": (CLEAN.replace(",", ":"), "Separate columns by"),
    "repeated column": ("label,score,score\n1,2,3\n", "2 columns are named 'score'.*2, 3"),
    "repeated but for case": ("label,Score,SCORE\n1,2,3\n", "2 columns are named 'score'"),
    "two sheets": (workbook(train=SHEET, test=SHEET), "several sheets: 'train', 'test'"),
    "empty": ("", "is empty"),
    "only blank lines": ("\n \n", "is empty"),
    "only a header": (HEAD, "no rows"),
    "empty column": ("label,score\n1,\n0,\n", "no values in column 'score'"),
    "binary": (b"label,score\n1,0.5\n\0\0", "not a text file: line 3"),
    "other encoding": (b"label,score\n\x81\x8d,1\n", "not text.*--encoding"),
    "no header": (lines(*ROWS), "has no header: add a first line"),
    "no header over words": ("cat,dog\ndog,dog\n", "has no header: add a first line"),
    "underscore": (AWKWARD + "c,1,0_9\n", "line 9, column 'score': '0_9' is not a score"),
    "underscore in a percentage": ("label,score\n1,5e1_0%\n", "line 2.*is not a score"),
    "digits of two scripts": (AWKWARD + "c,1,1\u06605\n", "line 9.*is not a score"),
    "overflow": (AWKWARD + "c,1,1e999\n", "line 9.*too large or too small"),
    "underflow": (AWKWARD + "c,1,1e-999\n", "line 9.*too large or too small"),
    "after a joined header": (CLEAN + CLEAN + "i,1,x\n", "line 19, column 'score'"),
    "decimal commas like row names": ("label,score\n1,0,5\n0,0,3\n", "line 2: there are 3"),
    "a gap between spaces": ("label score x\n1 0.5 7\n0  7\n", "line 3: there are 2 cells"),
    "a late row with no name": (
        lines("label\tscore", *(f'"{i}"\t1\t0.5' for i in range(200)), "0\t1"),
        "line 202: there are 2 cells",
    ),
    "a row above the header": (lines(ROWS[0], HEAD, *ROWS[1:]), "line 2 is the header.*line 1"),
    "the header last": (lines(*ROWS, HEAD).replace(",", ";"), "line 9 is the header"),
    "the header far down": (lines(*ROWS * 20, HEAD, *ROWS), "line 161 is the header"),
    "the header down a sheet": (workbook(a=[*SHEET[1:4], SHEET[0], *SHEET[4:]]), "row 4 is the"),
    "the header between two classes": (
        lines("a,ham,0.1", "b,ham,0.2", HEAD, "c,spam,0.9"),
        "line 3 is the header",
    ),
    "a comma in one name": (
        lines(HEAD + ",note", "a,1,0.5,", "b, c,0,0.2,"),
        "line 3: there are 5",
    ),
    "a semicolon in most names": (
        lines("n;x;label;score;note", *["a;b;1;0;0,5;"] * 5, "c;1;0;0,2;"),
        "line 2: there are 6",
    ),
    "a comma in a name, where empty last cells are left out": (
        lines("name,sex,label,score,note", "a b,1,1,0.9", "b,0,0,0.2,late", "c, d,1,0,0.4"),
        "line 4: the cells seem to be under the wrong columns",
    ),
    "only one class filled in": (labelled("x", ""), "line 3, column 'label'.*of one class"),
    "quotes that join two rows": (
        CLEAN.replace("b,0", '"b,0').replace("c,", '15",'),
        "line 3: quotation marks join",
    ),
    "quotes that join rows": (
        CLEAN.replace("b,0", '"b,0').replace("f,", '15",'),
        "line 3: quotation marks join",
    ),
    "ids, or row names": ("id\tlabel\tscore\n1\t1\t0\t5\n2\t1\t1\t6\n", "line 2: there are 4"),
    "a markdown table": ("|label|score|\n|:--|---:|\n|1|0.5|\n", "line 2 is a table's rule"),
    "only a hidden sheet": (hiding(workbook(a=[["Notes"]], b=SHEET), "b"), "Hidden sheets"),
    "cut json": (JSON_LINES[:-9], "line 8 is not one whole JSON object"),
    "json null": (JSON_LINES + '\n{"label": 1, "score": null}', "line 10, column 'score'.*missing"),
    "json without a key": (JSON_LINES + '{"score": 1}', "line 9, column 'label'.*missing"),
    "json list": (JSON_LINES + '{"label": 1, "score": [0, 1]}', "line 9.*a list"),
    "json with other names": (JSON_LINES.replace("score", "p"), "are 'name', 'label', 'p'"),
    "json array": (FRAME.to_json(orient="records", indent=1), "save it as JSON Lines"),
    "parquet null": (FRAME.replace(0.57, None).to_parquet(), "row 3, column 'score'.*missing"),
    "parquet lists": (FRAME.assign(score=[[0, 1]] * 8).to_parquet(), "'score' holds lists"),
    "parquet with other names": (FRAME[["name", "label"]].to_parquet(), "no column 'score'"),
    "empty parquet": (FRAME[:0].to_parquet(), "no rows"),
    "cut parquet": (FRAME.to_parquet()[:-20], "cannot be read as Parquet"),
    "formula": (FORMULA, "row 9, column 'score': the formula has not been calculated"),
    "formula with a stand-in": (edited(FORMULA, NO_VALUE, b"<v>0</v>"), "not been calculated"),
    "a date": (workbook(a=[*SHEET, ["i", 1, pd.Timestamp("2020-05-01")]]), "row 10.*not a score"),
    "cut gzip": (gzip.compress(CLEAN.encode())[:-12], "damaged gzip"),
    "cut workbook": (b"PK\x03\x04 and no more", "not a sound xlsx"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_each_fault_is_named(read, fault):
    content, message = REFUSED[fault]
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("text", "label", "answer", "message"),
    [
        ("cat,dog\ndog,dog\ncat,cat\ncat,dog\n", "cat", "dog", "line 1 looks like a row"),
        ("1\t0\n0\t0\n1\t1\n", "1", "0", "line 1 looks like a row"),
        ("elm;oak\nelm;elm\nsoll;ist\nteak;teak\noak;oak\n", "soll", "ist", "line 3 is the header"),
        ('y,d,t\na,a,"so\nb,b,fine\nb,a,5"\na,b,x\n', "y", "d", "line 2: quotation marks join"),
    ],
)
def test_rows_of_words_are_accounted_for(read, text, label, answer, message):
    with pytest.raises(ValueError, match=message):
        read(text, label, None, y_pred=answer)


PETS = ["n,text,y,d,note", "1,so so,cat,cat", "2,so,dog,cat,late", "3,so,dog,dog", "4,so,cat,dog"]


@pytest.mark.parametrize("row", ["5,well, yes,cat,dog", "so,cat,dog,late", "so,cat,dog"])
def test_words_that_have_moved_are_refused(read, row):
    with pytest.raises(ValueError, match="line 6: the cells seem to be under the wrong columns"):
        read(lines(*PETS, row, "6,so,cat,cat"), "y", None, y_pred="d")


@pytest.mark.parametrize(
    "row", ["5,so,cat,hmm", "5,so,cat,hmm,dog", "5,so,eel,cat", "5,so,cat", "A5,so,cat,cat,cat"]
)
def test_odd_words_that_have_not_moved_are_read(read, row):
    found = read(lines(*PETS, row, "6,so,cat,cat"), "y", None, y_pred="d")
    assert found["rows"] == 6


def test_dropping_never_takes_a_whole_class_for_missing(read):
    with pytest.raises(ValueError, match="means the other class"):
        read(labelled("x", ""), pos_label="x", drop_missing=True)


def test_columns_may_be_named_by_numbers(read):
    assert read(lines("0,1,2", *ROWS), "1", "2")["rows"] == 8
    assert read(lines("name,label,2024", *ROWS), "label", "2024")["rows"] == 8


def test_swapped_columns_and_an_absent_positive_are_named(read):
    with pytest.raises(ValueError, match=r"column 'score'.*true class"):
        read(CLEAN, label="score", score="label")
    with pytest.raises(ValueError, match=r"No label is 'sick'\. The labels are 'yes', 'no'"):
        read(labelled("yes", "no"), pos_label="sick")


def test_dropping_counts_rows_with_a_gap_but_not_blank_rows(read):
    found = read(CLEAN + "i,,0.5\n\nj,1,NA\n,,\nk,,\n", drop_missing=True)
    assert (found["rows"], found["dropped_rows"]) == (8, 3)
    assert found["models"] == read(CLEAN)["models"]
    assert "leaves out 3 cases" in found["paragraph"]
    assert read(CLEAN + ",1,0.5\n", groups="name", drop_missing=True)["dropped_rows"] == 1


def test_dropping_hides_no_unreadable_value(read):
    with pytest.raises(ValueError, match="line 11, column 'score': 'oops'"):
        read(CLEAN + "i,,0.5\nj,1,oops\n", drop_missing=True)
    with pytest.raises(ValueError, match="Every row"):
        read("label,score\n1,\n0,\n,0.5\n", drop_missing=True)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    (tmp_path / "big").write_bytes(bytes(101))  # Reading it would give another error.
    with pytest.raises(ValueError, match="too large"):
        pm.report("label", "score", data=tmp_path / "big")


def test_the_line_limit_is_exact(read, monkeypatch):
    monkeypatch.setattr(sources, "MOST_LINES", 9)
    assert read(CLEAN)["rows"] == 8
    with pytest.raises(ValueError, match="too large: the limit is 9 lines"):
        read(CLEAN + ROWS[0])


def test_gzip_bombs_are_refused(read, monkeypatch):
    with pytest.raises(ValueError, match="limit is 50,000,000 lines"):
        read(gzip.compress(b"\n" * 1_000_000) * 1000)
    with pytest.raises(ValueError, match="line of over"):
        read(gzip.compress(b"1" * 1_000_000) * 1000)
    monkeypatch.setattr(sources, "MOST_BYTES", 10_000)
    with pytest.raises(ValueError, match="too large"):
        read(gzip.compress(CLEAN.encode() * 1000))


def test_a_gzip_far_past_the_limit_is_refused_early(read, monkeypatch):
    monkeypatch.setattr(sources, "MOST_BYTES", 10_000_000)
    megabyte = gzip.compress(lines(*["0," + "5" * 997] * 1000).encode())
    with pytest.raises(ValueError, match="too large"):  # It never reaches the NUL byte.
        read(megabyte * 5 + gzip.compress(b"\0") + megabyte * 2000)


def test_workbook_bombs_are_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_WORKBOOK_BYTES", 1_000_000)
    with zipfile.ZipFile(tmp_path / "bomb", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(1_000_001))
    with pytest.raises(ValueError, match="limit is 1 MB unpacked"):
        read((tmp_path / "bomb").read_bytes())
    monkeypatch.setattr(workbooks, "MOST_CELLS", 50_000)
    huge = b'</sheetData><mergeCells><mergeCell ref="D1:XFD99999"/></mergeCells>'
    with pytest.raises(ValueError, match="50,000 cells"):
        read(edited(workbook(a=SHEET), b"</sheetData>", huge))
    with pytest.raises(ValueError, match="50,000 cells"):
        read(workbook(a=[*SHEET, *[{"XFD": 1}] * 4]))


def test_a_workbook_of_empty_cells_is_refused_unparsed(read, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_CELLS", 1000)
    cells = b"<row>" + b"<c/>" * 1001 + b"<broken"  # Parsing it would give another error.
    with pytest.raises(ValueError, match="1,000 cells"):
        read(edited(workbook(a=SHEET), b"</sheetData>", cells))


@pytest.mark.parametrize("mark", [".", ".a", ".Z", "._", "?", "#NULL!", "None", "missing", " NA "])
def test_the_missing_marks_of_statistics_packages(read, mark):
    found = read(CLEAN + f"i,1,{mark}\nj,{mark},0.4\n", drop_missing=True)
    assert (found["rows"], found["dropped_rows"]) == (8, 2)
