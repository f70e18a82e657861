"""The verdict names the worst slice, and calls a gap real only if luck would not explain it."""

import numpy as np
import pandas as pd
import pytest
from predictions import CLEAR_CUT, TEST, answer, verdict, with_counts, words

import prmetrics as pm
from prmetrics.reporting.gaps import shown_behind, shown_below

GOOD = (95, 5, 10, 190)


def sites(**counts):
    """A slice for each name. Each is shuffled and has its own scores, as real ones would."""
    parts = [with_counts(*each).assign(site=name) for name, each in counts.items()]
    rows = pd.concat(parts).sample(frac=1, random_state=0, ignore_index=True)
    return rows.assign(s=rows.s + np.random.default_rng(0).random(len(rows)), who=rows.index // 2)


@pytest.mark.parametrize("sizes", [[30] * 20, [5, 20, 100, 500] * 5, [50, 50]])
@pytest.mark.parametrize("recall", [0.55, 0.9])
def test_identical_slices_seldom_differ_or_miss_their_minimum(sizes, recall):
    draws = np.random.default_rng(0).binomial(sizes, recall, (200, len(sizes)))
    tables = [dict(enumerate(map(pm.wilson, found, sizes))) for found in draws]
    assert np.mean([bool(shown_behind(table)) for table in tables]) < 0.1
    assert np.mean([bool(shown_below(table, recall)) for table in tables]) < 0.1


def test_a_gap_is_found_only_if_it_survives_the_number_of_slices():
    def behind(*found):
        return shown_behind({i: pm.wilson(each, 100) for i, each in enumerate(found)})

    assert behind(60, 80) == {0: 1}
    assert behind(60, 80, *[70] * 18) == {}
    assert behind(40, 80, *[70] * 18) == {0: 1}


@pytest.mark.parametrize("options", [{}, {"groups": "who", "method": "standard"}], ids=str)
@pytest.mark.parametrize(
    ("counts", "metric"), [((0, 94, 10, 190), "recall"), ((95, 5, 200, 0), "specificity")]
)
def test_the_answer_names_a_slice_that_fails(counts, metric, options):
    rows = sites(a=GOOD, b=GOOD, c=counts)
    result = pm.report("y", "s", data=rows, threshold=5, by="site", **options)
    gloss = {"recall": "", "specificity": " (more false alarms)"}[metric]
    assert f'lower {metric}{gloss} for site "c".' in answer(result)
    assert '0.0% for "c"' in verdict(result)
    assert '"c"' in result.to_dict()["next_steps"][0]


def test_decisions_have_a_gap_in_specificity_too():
    rows = sites(a=GOOD, b=(95, 5, 120, 80))
    result = pm.report(rows.y, y_pred=(rows.s > 5) * 1, by=rows.site)
    assert 'lower specificity (more false alarms) for site "b".' in answer(result)
    assert "0.400" in words(result).partition("s by site")[2]


def test_the_worst_slice_is_named_though_another_gap_is_surer_or_none_is_sure():
    result = pm.report(
        "y",
        "s",
        data=sites(a=(900, 100, 9, 99), b=(800, 200, 9, 99), c=(2, 1, 9, 99)),
        threshold=5,
        by="site",
    )
    assert '80.0% for "b"' in verdict(result)
    assert '66.7% for "c"' in verdict(result)
    result = pm.report("y", "s", data=sites(a=GOOD, b=(93, 7, 10, 190)), threshold=5, by="site")
    assert '93.0% for "b"' in verdict(result)
    assert "site" not in answer(result)


def test_a_slice_with_nothing_to_judge_is_not_passed_over():
    rows = sites(a=GOOD, b=GOOD, c=(0, 0, 10, 190))
    result = pm.report("y", "s", data=rows, threshold=5, by="site")
    assert '"c", where there are no positives' in verdict(result)


def test_a_gap_of_a_model_that_does_not_lead_is_given():
    result = pm.report(
        TEST.y,
        {"a": TEST.a, "b": TEST.a.where(TEST.site == 9, TEST.b / 99)},
        threshold=1,
        by=TEST.site,
    )
    assert '"b" has a lower recall for site "10"' in verdict(result)


@pytest.mark.parametrize(
    ("floor", "weak"), [("recall", (20, 30, 1, 99)), ("precision", (20, 1, 30, 99))]
)
def test_ready_is_not_said_of_a_slice_that_misses_the_minimum(floor, weak):
    options = {"choose_on": CLEAR_CUT, "by": "site", f"min_{floor}": 0.8}
    result = pm.report("y", "s", data=sites(a=(950, 50, 50, 950), b=weak), **options)
    assert answer(result).startswith('Ready overall, but not for site "b".')
    assert answer(pm.report("y", "s", data=sites(a=GOOD, b=GOOD), **options)).startswith("Ready.")


def test_a_slice_that_lacks_a_class_is_no_gap():
    rng = np.random.default_rng(0)
    site = rng.choice(["north", "south", "west"], 3000)
    truth = np.where(site == "north", rng.integers(2, size=3000), rng.integers(3, size=3000))
    said = np.where(rng.random(3000) < 0.8, truth, rng.integers(3, size=3000))
    result = pm.report(truth, y_pred=said, by=site)
    north, south = (
        result.to_dict()["by"][part]["models"]["prediction"]["metrics"]["macro_f1"]
        for part in ("north", "south")
    )
    assert north["high"] < south["low"]
    assert "beyond luck" not in verdict(result)
    assert "north" not in answer(result)
    assert 'compared for "north"' in verdict(result)
    assert words(result).count("not comparable") == 2  # its cell, and the note under the table
    assert f"{north['value']:.3f}" not in words(result)
