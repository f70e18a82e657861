"""Choosing thresholds, decisions, slices and weights: each is one call, and agrees with a rival."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import polars as pl
import pytest
from predictions import CLASSES, TEST, VALIDATION, simulated
from sklearn import metrics as sk

import prmetrics as pm

OF_DECISIONS = {
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "f1": sk.f1_score,
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "mcc": sk.matthews_corrcoef,
}


def values(estimates):
    assert all(e["low"] <= e["value"] <= e["high"] > e["low"] for e in estimates.values())
    return {name: e["value"] for name, e in estimates.items()}


def by_scikit_learn(frame, name, threshold, weights=None):
    y, score, options = frame.y, frame[name], {"sample_weight": weights}
    flags = (score >= threshold) * 1
    return {metric: f(y, flags, **options) for metric, f in OF_DECISIONS.items()} | {
        "specificity": (specificity := sk.recall_score(y, flags, pos_label=0, **options)),
        "fpr": 1 - specificity,
        "npv": sk.precision_score(y, flags, pos_label=0, **options),
        "average_precision": sk.average_precision_score(y, score, **options),
        "auroc": sk.roc_auc_score(y, score, **options),
    }


@pytest.mark.parametrize(
    ("options", "choose", "aim"),
    [
        ({"min_recall": 0.8}, lambda k: pm.max_precision(k, min_recall=0.8), "precision"),
        (
            {"min_recall": 0.8, "confidence": 0.95},
            lambda k: pm.max_precision(k, min_recall=0.8, confidence=0.95),
            "precision",
        ),
        ({"min_precision": 0.5}, lambda k: pm.max_recall(k, min_precision=0.5), "recall"),
        ({"cost": (1, 4)}, lambda k: pm.min_cost(k, fp=1, fn=4), "cost per case"),
        ({"flag_share": 0.2}, lambda k: pm.within_budget(k, max_flagged=120), "recall"),
        ({"fbeta": 2}, lambda k: pm.max_fbeta(k, beta=2), "F2"),
    ],
)
def test_thresholds_are_chosen_on_one_table_and_judged_on_the_other(options, choose, aim):
    result = pm.report("y", ["b", "a"], data=TEST, choose_on=VALIDATION, **options)
    found, expected = result.to_dict(), {}
    for name, model in found["models"].items():
        threshold = choose(pm.curve(VALIDATION.y, VALIDATION[name])).threshold
        assert model["at_threshold"]["threshold"] == threshold
        expected[name], flags = by_scikit_learn(TEST, name, threshold), TEST[name] >= threshold
        if "cost" in options:
            expected[name]["cost"] = np.mean((flags > TEST.y) + 4 * (flags < TEST.y))
        if "flag_share" in options:
            expected[name]["flag_share"] = flags.mean()
        if "fbeta" in options:
            expected[name]["fbeta"] = sk.fbeta_score(TEST.y, flags, beta=2)
        assert values(model["metrics"]) == pytest.approx(expected[name])
    gaps = {metric: expected["b"][metric] - value for metric, value in expected["a"].items()}
    assert values(found["comparisons"]["a"]) == pytest.approx(gaps)
    in_words = {"recall": "of the positives, and", "precision": "of its flags right, and"}
    assert in_words.get(aim, f"The {aim} is") in " ".join(found["verdict"])
    assert f"on 600 other cases, for {found['chosen_on']['rule']}." in found["paragraph"]


def test_a_lead_bought_by_flagging_more_is_called_a_trade_off():
    # The same scores twice, but one copy ran higher in validation and gets a stricter threshold.
    chosen = pm.max_recall(pm.curve(TEST.y, TEST.a), min_precision=0.8).threshold
    rows = pd.DataFrame({"y": [1] * 20 + [0] * 20, "a": [chosen] * 20 + [-9] * 20})
    options = {"choose_on": rows.assign(b=rows.a + 1), "min_precision": 0.8}
    result = pm.report("y", ["b", "a"], data=TEST.assign(b=TEST.a), **options)
    text = " ".join(result.to_dict()["verdict"])
    assert '"a" has a higher recall than "b", but' in text
    assert '"b" is ahead' in text
    assert 'The precision of "b" minus that of "a" was 0.' in result.paragraph


def test_a_threshold_chosen_on_few_positives_is_doubted():
    few = VALIDATION.groupby("y").head(7)
    (warning,) = pm.report("y", "a", data=TEST, choose_on=few, min_recall=0.8).warnings
    assert "only 7 positives" in warning


@pytest.mark.parametrize("digits", [3, 15])
@pytest.mark.parametrize(
    "rows",
    [TEST[::-1], TEST[:100], pd.concat([VALIDATION, TEST]), pd.concat([VALIDATION, TEST[:300]])],
    ids=["reordered", "a part of it", "all the data", "half of it"],
)
def test_validation_data_that_overlaps_the_test_set_is_refused(rows, digits):
    data, rows = TEST.round(digits), rows.round(digits)
    with pytest.raises(ValueError, match="same cases"):
        pm.report("y", "a", data=data, choose_on=rows, fbeta=1)


@pytest.mark.parametrize("digits", [0, 1, 2, 3])
@pytest.mark.parametrize("size", [30, 600, 20_000])
def test_tied_scores_are_not_taken_for_an_overlap(size, digits):
    data, rows = TEST.round(digits), simulated(2, size).round(digits)
    found = pm.report("y", "a", data=data, choose_on=rows, fbeta=1).to_dict()
    assert found["chosen_on"]["rows"] == size


def test_a_rule_may_flag_nothing():
    result = pm.report("y", "a", data=TEST, choose_on=VALIDATION, cost=(1, 0))
    counts = result.to_dict()["models"]["a"]["at_threshold"]
    assert (counts["threshold"], counts["tp"], counts["fp"]) == (None, 0, 0)
    assert "Flagging no case" in result.paragraph
    assert "<img" in result.to_html()


def test_a_threshold_chosen_on_float32_survives_a_csv(tmp_path):
    narrow = VALIDATION.assign(a=np.float32(VALIDATION.a.round(1)))
    narrow.to_csv(tmp_path / "saved.csv")
    point = pm.max_precision(pm.curve(narrow.y, narrow.a), min_recall=0.9)
    found = pm.report("y", "a", data=tmp_path / "saved.csv", threshold=point.threshold).to_dict()
    assert (found["models"]["a"]["at_threshold"]["tp"], found["warnings"]) == (point.counts.tp, [])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fbeta": 1, "prevalence": 0.01}, "and not at 1%"),
    ],
)
def test_what_a_rule_ignores_is_said(options, words):
    others = VALIDATION.drop(columns="who")
    (warning,) = pm.report("y", "a", data=TEST, choose_on=others, **options).warnings
    assert words in warning


@pytest.fixture(params=["pandas", "polars", "file"])
def as_table(request, tmp_path):
    def convert(frame):
        frame.to_csv(path := tmp_path / "table.csv", index=False)
        return {"pandas": frame, "polars": pl.read_csv(path), "file": path}[request.param]

    return convert


def test_groups_on_both_sides_of_the_split_are_counted(as_table):
    def warnings(who):
        rows = as_table(VALIDATION.assign(who=who))
        return pm.report("y", "a", data=TEST, choose_on=rows, fbeta=1, groups="who").warnings

    assert warnings(VALIDATION.who + 1000) == ()
    (warning,) = warnings([*TEST.who.unique()[:3], None, *range(1000, 1596)])
    assert "have 3 of their groups in common" in warning


def test_codes_that_differ_by_a_leading_zero_are_different_classes(tmp_path):
    (tmp_path / "codes.csv").write_text("y,d\n" + "010,10\n10,010\n2,2\n" * 30)
    model = pm.report("y", y_pred="d", data=tmp_path / "codes.csv").to_dict()["models"]["d"]
    assert model["metrics"]["accuracy"]["value"] == pytest.approx(1 / 3)


def test_decisions_with_stray_and_empty_answers(as_table):
    frame = TEST.assign(short=["I cannot say", None, None, *TEST.short[3:]])
    result = pm.report("topic", y_pred=["long", "short"], data=as_table(frame), drop_missing=True)
    found, labels = result.to_dict(), sorted(CLASSES)
    for name, model in found["models"].items():
        y, said = frame.topic, frame[name].where(frame[name].isin(labels), "stray")
        expected = {
            "accuracy": sk.accuracy_score(y, said),
            "balanced_accuracy": sk.recall_score(y, said, labels=labels, average="macro"),
            "macro_f1": sk.f1_score(y, said, labels=labels, average="macro"),
            "kappa": sk.cohen_kappa_score(y, said),
            "mcc": sk.matthews_corrcoef(y, said),
        }
        assert values(model["metrics"]) == pytest.approx(expected)
        each = np.transpose(sk.precision_recall_fscore_support(y, said, labels=labels)[:3])
        assert np.allclose([[*values(model["per_class"][c]).values()] for c in labels], each)
    counts = sk.confusion_matrix(y, said, labels=[*labels, "stray"])[:3].tolist()
    assert model["matrix"] == {"labels": labels, "counts": counts}
    with pytest.warns(pm.MetricWarning):
        lead = pm.compare(frame.topic, frame.long, frame.short, metric="macro_f1")
    assert found["comparisons"]["short"]["macro_f1"] == asdict(lead)
    assert found["verdict"][0].startswith('"long" is better than "short"')
    assert "has 3 answers naming no class" in str(result.warnings)
    assert "0.50% named no class" in result.paragraph
    assert "I cannot say" not in result.paragraph


def test_decisions_on_two_classes_have_a_positive_one(as_table):
    frame = TEST.assign(said=TEST.a >= 1)
    found = pm.report("y", y_pred="said", data=as_table(frame)).to_dict()
    expected = {metric: f(frame.y, frame.said) for metric, f in OF_DECISIONS.items()}
    measured = values(found["models"]["said"]["metrics"])
    assert {metric: measured[metric] for metric in expected} == pytest.approx(expected)
    assert (found["positive_class"], found["positives"]) == ("1", frame.y.sum())
    found = pm.report("topic", y_pred="long", data=as_table(frame), pos_label="refund").to_dict()
    expected = sk.f1_score(frame.topic == "refund", frame.long == "refund")
    assert found["models"]["long"]["metrics"]["f1"]["value"] == pytest.approx(expected)


def test_very_many_classes_show_the_worst():
    truth = np.arange(400) % 40
    result = pm.report(truth, y_pred=np.where(truth == 7, 31, truth))
    text = " ".join(str(result).split())
    assert "Truth Mistaken for Cases 7 31 10 prediction: its weakest" in text
    assert "F1 7 undefined 0.000 0.000 10 cases 31 0.500 1.000 0.667" in text
    assert len(result.to_dict()["models"]["prediction"]["per_class"]) == 40


def test_a_slice_is_the_report_on_its_rows(as_table):
    frame = TEST.assign(site=pd.array([None] * 5 + [*TEST.site[5:]]))
    options = {"threshold": [1, 5], "groups": "who", "sample_weight": "n"}
    found = pm.report("y", ["a", "b"], data=as_table(frame), by="site", **options).to_dict()
    assert [*found["by"]] == ["9", "10", "(empty)"]
    assert sum(part["rows"] for part in found["by"].values()) == found["rows"]
    assert "In one slice ('(empty)')" in found["warnings"][0]
    rows = frame[frame.site == 10]
    alone = pm.report("y", ["a", "b"], data=rows, **options).to_dict()
    assert found["by"]["10"].items() <= alone.items()
    expected = by_scikit_learn(rows, "b", 5, rows.n)
    assert values(found["by"]["10"]["models"]["b"]["metrics"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    "job", [{"y_true": "y", "y_score": "a", "threshold": 1}, {"y_true": "topic", "y_pred": "long"}]
)
def test_counted_rows_are_repeated_rows(as_table, job):
    rows = TEST.round({"a": 1})  # Repeats of exact scores would be refused as copies.
    counted = pm.report(**job, data=as_table(rows), counts="n", by="site").to_dict()
    repeated = pm.report(**job, data=rows.loc[rows.index.repeat(rows.n)], by="site").to_dict()
    for key in "rows", "positives", "models", "by", "paragraph":
        assert counted[key] == repeated[key]


def test_weights_move_the_values_but_add_no_evidence(as_table):
    frame = TEST.assign(w=np.where(TEST.y, 100, 2000))
    found = pm.report("y", "a", data=as_table(frame), threshold=1, sample_weight="w").to_dict()
    metrics = found["models"]["a"]["metrics"]
    assert values(metrics) == pytest.approx(by_scikit_learn(frame, "a", 1, frame.w))
    assert found["prevalence"] == pytest.approx(np.average(frame.y, weights=frame.w))
    assert (found["rows"], found["positives"]) == (600, frame.y.sum())
    unweighted = pm.interval("recall", frame.y, frame.a >= 1)
    assert metrics["recall"]["low"] == pytest.approx(unweighted.low, abs=0.01)


def test_weights_count_in_the_choice_of_threshold():
    found = pm.report(
        "y", "a", data=TEST, choose_on=VALIDATION, min_precision=0.9, sample_weight="n"
    ).to_dict()
    k = pm.curve(VALIDATION.y, VALIDATION.a, sample_weight=VALIDATION.n)
    expected = pm.max_recall(k, min_precision=0.9).threshold
    assert found["models"]["a"]["at_threshold"]["threshold"] == expected


CHOOSING = {"y_score": "a", "choose_on": VALIDATION}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, TypeError, "either y_score"),
        ({"y_score": "a", "y_pred": "y"}, TypeError, "either y_score"),
        ({"y_pred": "y", "threshold": 0}, ValueError, "--threshold .* needs scores"),
        ({"y_pred": "y", "prevalence": 0.1}, ValueError, "--prevalence .* needs scores"),
        ({"y_pred": "n", "pos_label": "ill"}, ValueError, "No label is 'ill'"),
        ({"y_pred": "a"}, ValueError, "look like scores"),
        ({"y_score": "a", "by": "b"}, ValueError, "'b' has 600 values"),
        (CHOOSING | {"fbeta": 1, "threshold": 0}, ValueError, "not both"),
        (CHOOSING | {"fbeta": 1, "min_recall": 0.5}, ValueError, "one rule, and got 2"),
        (CHOOSING | {"cost": 10}, TypeError, "a pair"),
        (CHOOSING | {"cost": (0, 0)}, ValueError, "above 0"),
        (CHOOSING | {"min_recall": 0.999, "confidence": 0.9}, ValueError, "score 'a': With"),
        (
            CHOOSING | {"min_recall": 0.5, "confidence": 0.9, "sample_weight": "n"},
            ValueError,
            "weighted rows",
        ),
        (CHOOSING | {"fbeta": 1, "choose_on": TEST[["y"]]}, ValueError, "choose_on has no column"),
        (CHOOSING | {"fbeta": 1, "choose_on": VALIDATION.query("y == 1")}, ValueError, "one class"),
    ],
)
def test_options_that_do_not_fit_are_refused(as_table, options, error, message):
    with pytest.raises(error, match=message):
        pm.report("y", data=as_table(TEST), **options)
