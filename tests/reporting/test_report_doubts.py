"""Advice on untidy answers, on tied scores, and on validation data unlike the test set."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from predictions import TEST, VALIDATION, simulated

import prmetrics as pm

RECIPE = "'Get your predictions into a table'"


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return saved


def about(words, result):
    return [warning for warning in result.warnings if words in warning]


def test_untidy_answers_and_lists_point_to_the_recipe():
    assert about(RECIPE, pm.report(TEST.topic, y_pred=["It is a refund.", *TEST.long[1:]]))
    with pytest.raises(ValueError, match=RECIPE):
        pm.report(TEST.y, y_pred="LABEL_" + TEST.y.astype(str))
    for library in pd, pl:
        with pytest.raises(ValueError, match=f"'s' holds lists.*{RECIPE}"):
            pm.report("y", "s", data=library.DataFrame({"y": [0, 1], "s": [[0.9, 0.1]] * 2}))


def test_no_warning_quotes_an_answer(saved):
    rows = TEST.assign(long=[*TEST.long[:5], "Her card is 4111", "", *TEST.long[7:]])
    for data, place in (rows, "position 5"), (saved(rows.to_csv()), "line 7"):
        (warning,) = pm.report("topic", y_pred="long", data=data).warnings
        assert "2 answers" in warning
        assert place in warning
        assert "4111" not in warning


def test_scores_that_may_be_confidences_get_advice():
    assert about(
        "predicted class", pm.report(TEST.y, (0.5 + TEST.who / 500 + TEST.y / 30).round(2))
    )


def test_scores_that_saturate_get_advice():
    probability = 1 / (1 + np.exp(-TEST.a))
    assert not about(" tie", pm.report(TEST.y, probability))
    saturated = probability.where(TEST.a < 1.5, 1)
    assert about(f"{sum(TEST.a >= 1.5)} cases", pm.report(TEST.y, saturated))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (VALIDATION.assign(a=-VALIDATION.a), "In the validation data: Score 'a' looks reversed"),
        (VALIDATION.assign(a=2.0), "In the validation data: Score 'a' is the same for every case"),
        (VALIDATION.groupby("y").head(100), "prevalence is 50.00% in the validation data"),
    ],
)
def test_validation_data_is_doubted_like_the_test_data(rows, words):
    assert about(words, pm.report("y", "a", data=TEST, choose_on=rows, fbeta=1))


def test_prevalences_that_differ_by_luck_pass():
    tables = [simulated(seed, 100) for seed in range(2, 12)]
    results = [pm.report("y", "a", data=TEST, choose_on=rows, fbeta=1) for rows in tables]
    assert not any(about("prevalence", result) for result in results)


def test_shared_groups_are_the_groups_that_the_report_reads(saved):
    def table(frame, ids, name):
        who = [*ids, *range(len(ids) * 1000, len(ids) * 1000 + 600 - len(ids))]
        return saved(frame.assign(who=who).to_csv(sep=";"), name)

    tested = table(TEST, ["7", "NA", "8"], "test")
    options = {"choose_on": table(VALIDATION, ["7,0", "NA"], "valid"), "fbeta": 1}
    result = pm.report("y", "a", data=tested, groups="who", drop_missing=True, **options)
    assert about("have 1 of their groups in common", result)


def test_only_a_lacking_column_of_validation_data_gets_advice_on_names(saved):
    with pytest.raises(ValueError, match="must name its columns"):
        pm.report("y", "a", data=TEST, choose_on=saved("y,s\n1,2\n"), fbeta=1)
    with pytest.raises(ValueError, match=r"validation data: .*line 3.*drop_missing=True\)\.$"):
        pm.report("y", "a", data=TEST, choose_on=saved("y,a\n1,2\n0,\n"), fbeta=1)


def test_numbers_as_slices_sort_by_size():
    by = np.resize(["0.5", "0.25", "week 10", "-1", "week 9", "1e2", "-20"], len(TEST))
    found = pm.report(TEST.y, TEST.a, by=by).to_dict()["by"]
    assert [*found] == ["-20", "-1", "0.25", "0.5", "1e2", "week 9", "week 10"]
