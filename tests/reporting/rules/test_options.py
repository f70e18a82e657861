"""Rule 4: options that cannot both hold are refused, and the step that is offered works."""

import numpy as np
import pytest
from predictions import TEST, VALIDATION

import prmetrics as pm

P = 1 / (1 + np.exp(1.5 - TEST.a))
ROWS = TEST.assign(p=P, percent=100 * P, sure=np.maximum(P, 1 - P), flag=P > 0.5)
ROWS = ROWS.assign(sure_percent=100 * ROWS.sure, sign=2 * ROWS.flag - 1, points=1000 * P)
VALIDATION_P = 1 / (1 + np.exp(1.5 - VALIDATION.a))
CHOOSING = {"y_score": "a", "choose_on": VALIDATION}


@pytest.mark.parametrize(
    ("options", "cause", "cure"),
    [
        (
            CHOOSING | {"min_recall": 0.8, "confidence": 0.9, "groups": "who"},
            "--confidence.*--group",
            {"confidence": None},
        ),
        ({"y_score": "a", "sample_weight": "n", "counts": "n"}, "'n'.*twice", {"counts": None}),
        (
            CHOOSING | {"min_precision": 0.8, "prevalence": 0.01},
            "--prevalence",
            {"prevalence": None, "sample_weight": "n"},
        ),
        ({"y_score": "p", "threshold": 50}, "50 is not in the units", {"threshold": 0.5}),
        (
            {"y_score": ["p", "percent"], "threshold": 0.5},
            "units of score 'percent'",
            {"threshold": [0.5, 50]},
        ),
        ({"y_score": "points", "threshold": 0.7}, "not in the units", {"threshold": 700}),
        *(
            (
                {"y_score": "p", "choose_on": VALIDATION.assign(p=other), "fbeta": 1},
                "other units",
                {"choose_on": VALIDATION.assign(p=VALIDATION_P)},
            )
            for other in (100 * VALIDATION_P, VALIDATION.a - 1.5)
        ),
        ({"y_score": ["a", "y"]}, "'y' is given as both", {"y_score": "a"}),
        ({"y_score": ["flag", "a"]}, "'flag' holds decisions", {"y_score": None, "y_pred": "flag"}),
        ({"y_score": ["a", "sign"]}, "'sign' holds decisions", {"y_score": "sign"}),
        ({"y_score": "sure"}, "confidence in the predicted", {"y_score": "p"}),
        ({"y_score": "sure_percent"}, "50 or more", {"y_score": "percent"}),
    ],
)
def test_a_conflict_is_refused(options, cause, cure):
    rows = ROWS.assign(sure=ROWS.sure.where(ROWS.y == 0, ROWS.sure - 0.1).clip(0.5))
    rows = rows.assign(sure_percent=100 * rows.sure)
    with pytest.raises(ValueError, match=cause):
        pm.report("y", data=rows, **options)
    assert pm.report("y", data=rows, method="standard", **options | cure).to_dict()["models"]


def test_validation_scores_that_round_to_zero_are_on_the_same_scale():
    rounded = VALIDATION.assign(p=(VALIDATION_P**8).round(2))
    assert pm.report("y", "p", data=ROWS.assign(p=P**8), choose_on=rounded, fbeta=1).to_dict()


def test_a_queue_of_flagged_cases_is_not_taken_for_confidences():
    assert pm.report("y", "p", data=ROWS[ROWS.flag]).warnings == ()


def test_one_column_in_two_letter_cases_is_one_column(tmp_path):
    TEST.to_csv(tmp_path / "a")
    with pytest.raises(ValueError, match="'topic' is given as both"):
        pm.report("topic", y_pred="Topic", data=tmp_path / "a")


@pytest.mark.parametrize(
    ("spell", "is_rounded"),
    [
        (lambda n: f"{4e15 + n * 1e8:.5E}", True),
        (lambda n: f"{4e12 + n * 1e6:.5E}".replace(".", ","), True),
        (lambda n: f"1234567890123{n // 2:02}000", True),
        (lambda n: f"1234567890123456{n}", False),
        (lambda n: f"{n * 1e5:.18e}", False),  # as NumPy saves it
        (lambda n: "1e+05" if n == 7 else str(n), False),  # as R does
    ],
)
def test_ids_that_a_spreadsheet_has_rounded_are_refused(tmp_path, spell, is_rounded):
    TEST.assign(who=TEST.who.map(spell)).to_csv(tmp_path / "a", sep=";")
    if is_rounded:
        with pytest.raises(ValueError, match=r"line 2, column 'who'.*rounded"):
            pm.report("y", "a", data=tmp_path / "a", groups="who")
    else:
        found = pm.report("y", "a", data=tmp_path / "a", groups="who", method="standard")
        assert found.to_dict()["groups"] == TEST.who.nunique()


def report_on_parts(folder, *parts):
    for i, rows in enumerate(parts):
        rows.to_csv(folder / f"part-{i}.csv")
    return pm.report("y", "p", data=folder, method="standard").to_dict()


@pytest.mark.parametrize("units", ["percent", "a"])
def test_parts_in_different_units_are_refused(tmp_path, units):
    with pytest.raises(ValueError, match=r"0 to 1 in .*part-0.*other units in .*part-1"):
        report_on_parts(tmp_path, ROWS[:300], ROWS.assign(p=ROWS[units])[300:])


def test_a_part_may_hold_only_the_lowest_whole_scores(tmp_path):
    rows = ROWS.assign(p=ROWS.who % 8)
    assert report_on_parts(tmp_path, rows[rows.p <= 1], rows[rows.p > 1])["rows"] == 600


def test_parts_may_be_split_by_score(tmp_path):
    assert report_on_parts(tmp_path, ROWS[ROWS.flag], ROWS[~ROWS.flag])["rows"] == 600
    rows = ROWS.assign(p=10 * P).sort_values("p")
    assert rows.p[:20].max() < 1
    assert report_on_parts(tmp_path, rows[:20], rows[20:])["rows"] == 600
    assert report_on_parts(tmp_path, rows[:20].sort_index(), rows[20:].sort_index())["rows"] == 600
