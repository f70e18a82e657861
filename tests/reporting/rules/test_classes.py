"""Rule 2: a label that is no class is refused, and one that only looks so is read."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import prmetrics as pm


def answered(classes, size=150, right=0.75, seed=0):
    rng = np.random.default_rng(seed)
    y, guess = rng.choice(np.array(classes, object), (2, size))
    return pd.DataFrame({"y": y, "d": np.where(rng.random(size) < right, y, guess)})


TREES = answered(["oak", "elm", "ash"])  # The next row is on line 152.


def plus(rows, *more):
    return pd.concat([rows, pd.DataFrame(more, columns=["y", "d"])], ignore_index=True)


@pytest.fixture
def judge(tmp_path):
    def judge(rows, sep=",", **options):
        rows.to_csv(tmp_path / "a", index=False, sep=sep)
        options = options if "y_score" in options else options | {"y_pred": "d"}
        return pm.report("y", data=tmp_path / "a", method="standard", **options).to_dict()

    return judge


def assert_read_as(found, rows):
    expected = f1_score(rows.y, rows.d, labels=rows.y.unique(), average="macro")
    assert found["models"]["d"]["metrics"]["macro_f1"]["value"] == pytest.approx(expected)


NO_CLASS = {
    "(150 Zeilen)": ([("(150 Zeilen)", "")], "footer"),
    "Accuracy": ([("Accuracy", "83 of 100")], "footer"),
    "Exporté le 3 mai": ([("Exporté le 3 mai", ""), ("Page 1", ""), ("Fin", "")], "footer"),
    "Grand Total": ([("Grand Total", "Grand Total")], "total"),
    "oak Total": ([("oak Total", ""), ("elm", "elm")], "total"),
    "合計": ([("合計", ""), ("oak", "oak"), ("合計", "")], "total"),
    "=====": ([("=====", "=====")] * 2, "rule"),
    ":-:": ([(":-:", ":-:")], "rule"),
    "...": ([("...", "..."), ("oak", "oak")], "rule"),
    "All": ([("All", "All")], "total"),
    "truth": ([("truth", "guess"), ("oak", "oak")], "heading"),
    "#REF!": ([("#REF!", "oak")], "spreadsheet"),
    "#¡VALOR!": ([("#¡VALOR!", "#¡VALOR!")] * 9, "spreadsheet"),
    "Err:502": ([("Err:502", "elm")], "spreadsheet"),
    "oak; elm": ([("oak; elm", "oak")], "several labels"),
    "elm,oak": ([("elm,oak", "elm,oak"), ("oak", "elm,oak")], "several labels"),
    "oak elm": ([("oak elm", "oak"), ("ash oak", "ash")], "several labels"),
    "[3, 7]": ([("[3, 7]", "oak")], "several labels"),
    "Oak": ([("Oak", "oak")] * 4, "another spelling"),
}


@pytest.mark.parametrize("label", NO_CLASS)
def test_a_label_that_is_no_class_is_refused_unless_declared(judge, label):
    more, cause = NO_CLASS[label]
    rows = plus(TREES, *more)
    with pytest.raises(ValueError, match=f"line 152: .*{cause}.*--class"):
        judge(rows, ";", drop_missing=True)
    assert_read_as(judge(rows, classes=[y for y, _ in more]), rows)


@pytest.mark.parametrize(
    "mark",
    [
        "NA",
        "null",
        "?",
        "<undefined>",
        "-1",
        "-999",
        "Unknown",
        "None",
        "[NULL]",
        "(blank)",
        "—",
        "skip",
        "nil",
    ],
)
@pytest.mark.parametrize("rows", [TREES, answered([*"012"])], ids=["words", "numbers"])
def test_a_mark_is_refused_or_dropped(judge, rows, mark):
    marked = plus(rows, *[(mark, rows.d[i]) for i in range(6)])
    with pytest.raises(ValueError, match=r"line 152: .*\(6 in all\).*--drop-missing"):
        judge(marked, "\t")
    found = judge(marked, drop_missing=True)
    assert_read_as(found, rows)
    assert found["dropped_rows"] == 6


@pytest.mark.parametrize("mark", ["99", "255"])
def test_a_code_far_above_the_classes_is_a_mark(judge, mark):
    with pytest.raises(ValueError, match=r"line 152.*missing"):
        judge(plus(answered([*"012"]), (mark, "0"), (mark, "1")))
    hundred = never(answered([*map(str, range(70, 100))], 600), "99", "98")
    assert_read_as(judge(hundred, drop_missing=True), hundred)


@pytest.mark.parametrize("kind", ["string", "VARCHAR", "<chr>"])
def test_a_line_of_types_under_the_header_is_no_case(judge, kind):
    typed = pd.concat([pd.DataFrame({"y": [kind], "d": [kind]}), TREES[["y", "d"]]])
    with pytest.raises(ValueError, match=r"line 2: .*heading"):
        judge(typed)


@pytest.mark.parametrize("name", ["", "NULL", "All", "Total"])
def test_subtotals_are_known_by_their_counts(judge, name):
    margins = pd.crosstab(TREES.y, TREES.d, margins=True, margins_name=name)
    with pytest.raises(ValueError, match="line 5 is the total"):
        judge(margins.stack().reset_index(name="n"), counts="n", drop_missing=True)


def test_counted_answers_that_name_no_class_are_no_subtotals(judge):
    rows = unsure(TREES, "")
    assert_read_as(judge(rows.value_counts(sort=False).reset_index(name="n"), counts="n"), rows)


def test_rows_that_lack_both_label_and_answer_are_not_right_answers(judge):
    with pytest.raises(ValueError, match=r"line 152.*missing"):
        judge(plus(TREES, *[("NA", "NA")] * 20))


def test_arrays_are_held_to_the_same_rule():
    y, said = [None, *[0, 1] * 20, -1], [0, 1] * 21
    with pytest.raises(ValueError, match="position 40: the label '-1'"):
        pm.report(y[1:], y_pred=said[1:])
    assert pm.report(y, y_pred=said, drop_missing=True).to_dict()["dropped_rows"] == 2
    assert pm.report(y[1:], y_pred=said[1:], classes=[-1]).to_dict()["rows"] == 41


def test_a_total_is_known_by_its_count(judge):
    counted = TREES.value_counts(sort=False).reset_index(name="n")
    assert_read_as(judge(counted, counts="n"), TREES)
    counted.loc[9] = ["Yhteensä", "Yhteensä", 150]
    with pytest.raises(ValueError, match=r"line 11: .*total"):
        judge(counted, counts="n")


@pytest.mark.parametrize("spelling", ["red_oak", "Red-oak", "red oak."])
def test_other_punctuation_is_another_spelling(judge, spelling):
    rows = answered(["red oak", "elm"])
    with pytest.raises(ValueError, match=r"line 152: .*another spelling"):
        judge(plus(rows, *[(spelling, "red oak")] * 5))


def test_a_class_in_two_encodings_is_refused(tmp_path):
    first, second = (answered(["chêne", "orme"], seed=seed).to_csv(index=False) for seed in (0, 1))
    (tmp_path / "a").write_bytes(first.encode("cp1252") + second.encode("utf-8"))
    with pytest.raises(ValueError, match="'chêne' in another encoding"):
        pm.report("y", y_pred="d", data=tmp_path / "a")


def test_labels_and_answers_typed_in_either_case_are_refused(judge):
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match="another spelling"):
        judge(TREES.where(rng.random(TREES.shape) < 0.7, TREES.map(str.upper)))


@pytest.mark.parametrize(
    ("classes", "code"),
    [
        ([*"01"], {"0": "-1"}),
        ([*"12"], {"1": "0", "2": "1"}),
        (["ja", "nein"], {"nein": "no"}),
        (["low", "mid", "high", "top"], {"mid": "medium"}),
        ([*map(str, range(20))], {str(i): str(i + 1) for i in range(20)}),
    ],
)
def test_answers_in_another_code_are_refused(judge, classes, code):
    rows = answered(classes, 400)
    rows = rows.assign(d=rows.d.replace(code))
    with pytest.raises(ValueError, match="which is no class, and never"):
        judge(rows)
    assert_read_as(judge(rows, classes=classes), rows)


def never(rows, label, answer):
    return rows.assign(d=rows.d.replace(label, answer))


def unsure(rows, answer):
    return rows.assign(d=rows.d.where(rows.index % 7 > 0, answer))


LONG_TAIL = plus(TREES, *[(f"tree {i}", "" if i % 5 == 2 else f"tree {i}") for i in range(40)])
INNOCENT = {
    "NA as a region": answered(["NA", "EU", "APAC"]),
    "unknown and none as classes": answered(["unknown", "none", "yes", "no"]),
    "-1 and 1, with -1 never answered": never(answered(["-1", "1"]), "-1", "1"),
    "a scale, with -1 never answered": never(answered(["-2", "-1", "0", "1", "2"]), "-1", "0"),
    "letters in both cases": answered([*"xXkKzZ"], 300, 0.5),
    "codes": answered(["1.0", "1.00", "01", "2"]),
    "a class never answered": never(TREES, "ash", "oak"),
    "a class never answered, and refusals": unsure(never(TREES, "ash", "oak"), "I cannot say"),
    "a number never answered, and failures": unsure(never(answered([*"012"]), "2", "0"), "-1"),
    "names with separators": answered(["food, drink", "food", "R&B", "a|b", "AC/DC", "+++", "#1"]),
    "grades and ranges": answered(["A-", "A", "1-2", "1_2", "-1", "1"]),
    "a name made of names": answered(["tiger", "cat", "tiger cat", "dog", "fox"]),
    "rules as classes": answered(["+++", "---"]).sort_values("y", kind="stable"),
    "a lone class, last": plus(TREES, ("yew", "yew")),
    "total as a class": answered(["total", "partial", "nil"]),
    "a long tail, sorted": LONG_TAIL.sort_values("y", kind="stable"),
}


@pytest.mark.parametrize("name", INNOCENT)
def test_an_ordinary_file_is_read(judge, name):
    found = judge(INNOCENT[name], drop_missing=True)
    assert_read_as(found, INNOCENT[name])
    assert found["dropped_rows"] == 0


def test_an_answer_may_differ_from_its_label_if_one_class_fits(judge):
    rows = answered(["Big cat", "1", "0", "1.1"])
    spelt = {"Big cat": " BIG  CAT", "1": "TRUE", "0": "0.0"}
    assert_read_as(judge(rows.assign(d=rows.d.replace(spelt))), rows)


def test_with_scores_spellings_are_one_class_only_if_two_are_left(judge):
    def positives(labels, **options):
        rows = pd.DataFrame({"y": labels * 3, "s": np.arange(3 * len(labels))})
        return judge(rows, y_score="s", **options)["positives"] / 3

    assert positives(["Ja", "ja", "JA ", "nein"], pos_label="ja") == 3
    assert positives(["0", "1", "1.0", "-1", "0"], drop_missing=True) == 2
    assert positives(["c", "C", "C"], pos_label="C", classes=["C"]) == 2
    assert positives(["NA", "EU", "NA"], pos_label="NA", classes=["NA"]) == 2
    with pytest.raises(ValueError, match="'c', 'C'"):
        positives(["c", "C"], pos_label="C")


def test_scores_as_labels_are_refused_before_they_are_spelt(judge, monkeypatch):
    monkeypatch.delattr("prmetrics.reporting.rules.classes.spelt_labels")
    with pytest.raises(ValueError, match="6,000 different values"):
        judge(pd.DataFrame({"y": np.arange(6000) / 7, "d": 1}))
