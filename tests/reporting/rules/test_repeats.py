"""Rule 3: the same cases are refused in any order, and cases that only look alike are not."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import prmetrics as pm
from prmetrics.inputs.cases import Cases
from prmetrics.reporting.inputs import Gathered
from prmetrics.reporting.rules import repeats


def scored(seed, size=200, digits=4):
    rng = np.random.default_rng(seed)
    y = (rng.random(size) < 0.3) * 1
    return pd.DataFrame({"id": range(size), "y": y, "s": rng.normal(1.5 * y).round(digits)})


def rescored(rows):
    return rows.assign(s=rows.s + np.random.default_rng(9).normal(0, 0.5, len(rows)))


def decided(seed, size=200, classes=3):
    rng = np.random.default_rng(seed)
    y, guess = rng.integers(classes, size=(2, size))
    return pd.DataFrame({"y": y, "d": np.where(rng.random(size) < 0.7, y, guess)})


def judge(rows, **options):
    model = {"y_pred": "d"} if "d" in rows else {"y_score": "s"}
    return pm.report("y", data=rows, method="standard", **model, **options).to_dict()


def shuffled(rows):
    return rows.sample(frac=1, random_state=1)


ROWS, TIED, ANSWERS = scored(0), scored(0, 500, 1), decided(0)
BY_LABEL, BY_SCORE = (ROWS.sort_values(name, kind="stable") for name in "ys")
COPIES = {
    "appended": [ROWS, ROWS],
    "sorted by score, and appended": [BY_SCORE] * 3,
    "appended in another order": [ROWS, shuffled(ROWS)],
    "each row twice": [pd.concat([ROWS, ROWS]).sort_values("id")],
    "two models, case by case": [pd.concat([ROWS, rescored(ROWS)]).sort_values("id")],
    "a join that fans out": [shuffled(ROWS.loc[ROWS.index.repeat(1 + ROWS.id % 4)])],
    "oversampled positives": [ROWS, ROWS[ROWS.y == 1].sample(150, replace=True, random_state=0)],
    "started again": [ROWS[:120], ROWS],
    "exports that overlap": [ROWS[:150], ROWS[80:]],
    "scored again": [ROWS, rescored(ROWS)],
    "sorted by label, and scored again": [BY_LABEL, rescored(BY_LABEL)],
    "decisions": [ANSWERS] * 5,
    "decisions, the last run cut short": [ANSWERS, ANSWERS[:130]],
    "decisions of two models": [ANSWERS, ANSWERS.assign(d=decided(1).d)],
    "decisions sorted by label": [ANSWERS.sort_values("y", kind="stable")] * 2,
}


@pytest.mark.parametrize("name", COPIES)
def test_repeated_blocks_are_refused(name):
    with pytest.raises(ValueError, match=r"same cases.*--group"):
        judge(pd.concat(COPIES[name]))


PAIRS = {
    "shuffled": (ROWS, shuffled(ROWS)),
    "a part": (ROWS, shuffled(ROWS)[:40]),
    "half in common": (ROWS, pd.concat([scored(1), ROWS[:100]])),
    "heavily tied": (TIED, shuffled(TIED)),
    "scored again": (ROWS, rescored(ROWS)),
    "sorted, and scored again": (BY_LABEL, rescored(BY_LABEL)),
}


@pytest.mark.parametrize("name", PAIRS)
def test_one_test_serves_slices_parts_and_validation(tmp_path, name):
    a, b = PAIRS[name]
    with pytest.raises(ValueError, match=r"slices .*same cases"):
        judge(pd.concat([a.assign(m="old"), b.assign(m="new")]), by="m")
    with pytest.raises(ValueError, match=r"validation .*same cases"):
        judge(a, choose_on=b, fbeta=1)
    for i, rows in enumerate([a, scored(5), b]):
        rows.to_csv(tmp_path / f"{i}.csv")
    with pytest.raises(ValueError, match=r"files .*2\.csv.*same cases"):
        pm.report("y", "s", data=tmp_path)


@pytest.mark.parametrize("digits", [2, 3])
def test_validation_saved_with_fewer_digits_is_the_same_cases(digits):
    with pytest.raises(ValueError, match=r"validation .*same cases"):
        judge(ROWS, choose_on=shuffled(ROWS).round(digits), fbeta=1)
    assert judge(ROWS, choose_on=scored(1, digits=digits), fbeta=1)["rows"] == 200


def test_groups_tie_the_rows_of_validation_data_too():
    images = rescored(scored(1).loc[np.repeat(range(200), 3)])
    assert judge(ROWS, groups="id", choose_on=images, fbeta=1)["chosen_on"]["rows"] == 600
    with pytest.raises(ValueError, match=r"validation .*same cases"):
        judge(ROWS, groups="id", choose_on=images.drop(columns="id"), fbeta=1)


def test_percentiles_of_other_cases_are_not_the_same_cases():
    a, b = (
        rows.assign(s=rows.s.rank(pct=True)) for rows in (scored(0, 1000, 9), scored(1, 3000, 9))
    )
    assert judge(a, choose_on=b, fbeta=1)["rows"] == 1000


def test_groups_say_which_rows_belong_together():
    twice = pd.concat([ROWS, ROWS])
    assert judge(twice, groups="id")["groups"] == 200
    with pytest.raises(ValueError, match="same cases"):
        judge(twice.assign(id=range(400)), groups="id")


@pytest.mark.parametrize(
    "rows",
    [
        rescored(ROWS.loc[ROWS.index.repeat(3)]),
        shuffled(ROWS.loc[ROWS.index.repeat(1 + ROWS.id % 4)]),
    ],
    ids=["labels in batches", "inputs that recur"],
)
def test_an_id_for_each_case_settles_a_sign_that_different_cases_can_give(rows):
    with pytest.raises(ValueError, match="--group"):
        judge(rows)
    assert judge(rows.assign(id=range(len(rows))), groups="id")["rows"] == len(rows)


def test_a_few_common_inputs_are_not_copies():
    rows = shuffled(pd.concat([ROWS, *[ROWS[:30]] * 20]))
    assert judge(rows)["rows"] == 800


@pytest.mark.parametrize(
    ("names", "are_mixed"),
    [
        (["preds_train", "preds_test"], True),
        (["Val.csv", "holdout.csv"], True),
        (["dev-0", "test-0"], True),
        (["test-0", "test-1"], False),
        (["valencia", "devon", "latest", "trainor"], False),
    ],
)
def test_a_folder_may_not_mix_roles(tmp_path, names, are_mixed):
    for seed, name in enumerate(names):
        scored(seed).to_csv(tmp_path / name)
    if are_mixed:
        with pytest.raises(ValueError, match=names[0]):
            pm.report("y", "s", data=tmp_path)
    else:
        assert pm.report("y", "s", data=tmp_path).to_dict()["rows"] == 200 * len(names)


def test_validation_may_not_be_a_part_however_small(tmp_path):
    for seed in range(2):
        scored(seed, 8, 0).to_csv(tmp_path / f"fold{seed}")
    with pytest.raises(ValueError, match="fold1"):
        pm.report("y", "s", data=tmp_path, choose_on=tmp_path / "fold1", fbeta=1)


def innocent(rng, kind, order, size, balanced):
    """One set of different cases, with few distinct rows or a regular order."""
    classes = {"3 classes": 3, "50 classes": 50}.get(kind, 2)
    y = np.arange(size) % classes if balanced else rng.integers(classes, size=size)
    if kind == "rare":
        y = (np.arange(size) % 20 == 0) * 1 if balanced else (rng.random(size) < 0.05) * 1
    score = rng.normal(1.5 * y)
    outputs = {"grades": score.round().clip(-1, 3), "rounded": score.round(1), "rare": score > 2}
    outputs |= {"scores": score, "ranks": score.argsort().argsort(), "perfect": y}
    output = outputs.get(
        kind, np.where(rng.random(size) < 0.8, y, rng.integers(classes, size=size))
    )
    orders = {"as made": np.arange(size), "random": rng.permutation(size)}
    orders |= {"label": np.argsort(y, kind="stable"), "output": np.argsort(output, kind="stable")}
    orders |= {"both": np.lexsort([output, y]), "covariate": np.argsort(rng.normal(score, 0.3))}
    return y[orders[order]], output[orders[order]] * 1


def false_alarms(rounds):
    rng = np.random.default_rng(0)
    kinds = ["2 classes", "3 classes", "50 classes", "rare", "perfect"]
    kinds += ["grades", "rounded", "scores", "ranks"]
    orders = ["as made", "random", "label", "output", "both", "covariate"]
    for *design, _ in product(kinds, orders, [20, 100, 600], [False, True], range(rounds)):
        parts = [innocent(rng, *design) for _ in range(3)]
        y, output = map(np.concatenate, zip(*parts, strict=True))
        slices = {str(i): rows for i, rows in enumerate(np.split(np.arange(len(y)), 3))}
        try:
            cases = Cases(y, (output,), labels=(*range(y.max() + 1),) if y.max() > 1 else ())
            repeats.require_once(Gathered(cases, None, slices, None), {}, str)
        except ValueError as error:
            yield design, error


def test_chance_and_sorting_raise_no_alarm():
    assert [*false_alarms(1)] == []


def test_counted_rows_that_every_slice_has_are_different_cases():
    rows = pd.concat([decided(seed, 3000, 6).assign(site=seed) for seed in range(3)])
    counted = rows.value_counts(sort=False).sort_index().reset_index(name="n")
    assert judge(counted, counts="n", by="site")["rows"] == 9000
