"""The report in a real browser: through JupyterLab's sanitiser, and on a phone."""

import nbformat
import numpy as np
import pytest
from building import DESKTOP
from predictions import TEST, VALIDATION

import prmetrics as pm
from tools.site.download import WHOLE

Y, SCORE = pm.datasets.broadcaster()
TOPICS = np.resize(["billing question", "refund", "technical_support_request", "other"], 100)
REPORTS = [
    pm.report(Y, {"a": SCORE, "b": SCORE.round(1)}, threshold=0.5, by=TOPICS, prevalence=0.01),
    pm.report(TOPICS, y_pred=np.sort(TOPICS), by=Y),
    pm.report(Y, SCORE),
    pm.report(Y, {"logistic": SCORE, "forest": SCORE + np.sin(range(100)) / 3}, threshold=0.5),
]
# Each element's tag, its own text and the style that the browser took from its attribute.
OUTLINE = """report => [report, ...report.querySelectorAll("*")].map(each =>
    [each.tagName, each.firstChild?.nodeValue?.trim(), each.style.cssText])"""


@pytest.fixture
def unzipped(tmp_path):
    """The folder that `jupyterlab` opens. Its notebook is unsigned, and so not trusted."""
    markup = "".join(report._repr_html_() for report in REPORTS)
    output = nbformat.v4.new_output("display_data", {"text/html": f"<style></style>{markup}"})
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    (tmp_path / WHOLE).mkdir()
    nbformat.write(notebook, tmp_path / WHOLE / "welcome.ipynb")
    return tmp_path


@pytest.mark.slow
def test_the_notebook_display_needs_nothing_that_jupyter_strips(browser, jupyterlab):
    with browser.new_page(viewport=DESKTOP) as page:
        page.goto(jupyterlab)
        page.locator(".pm-report").first.wait_for(state="attached", timeout=60_000)
        assert page.locator(".jp-RenderedHTML style").count() == 0, "nothing was sanitised"
        shown = [each.evaluate(OUTLINE) for each in page.locator(".pm-report").all()]
        for report, outline in zip(REPORTS, shown, strict=True):
            page.goto("about:blank")
            page.set_content(report._repr_html_())
            assert outline == page.locator(".pm-report").evaluate(OUTLINE)


NAMES = [
    "gradient_boosting_tuned_v2",
    "RandomForestClassifier",
    "naive bayes with word counts",
    "xgboost_depth6_rate005_rounds400_seed7_final",
    "MLP",
]
# Each word that the browser has put on two lines. An underscore ends a word.
BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[a-z0-9]+/gi)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def launch(models):
    test, validation = (
        rows.assign(**{name: rows.a + i * rows.b / 20 for i, name in enumerate(NAMES)})
        for rows in (TEST, VALIDATION)
    )
    return pm.report(
        "y", NAMES[:models], data=test, choose_on=validation, min_recall=0.9, by="site"
    )


@pytest.fixture(scope="module", params=["scores", "decisions", "no threshold", "two", 3, 5])
def page_text(request):
    if isinstance(request.param, int):
        return launch(request.param).to_html()
    return REPORTS[request.param_index].to_html()


@pytest.mark.slow
def test_on_a_phone_nothing_scrolls_sideways_and_no_word_is_broken(phone, page_text):
    phone.set_content(page_text)
    overflow = "all => all.map(each => each.scrollWidth - each.clientWidth)"
    assert max(phone.locator("html, div").evaluate_all(overflow)) == 0
    assert phone.evaluate(BROKEN_WORDS) == []


@pytest.mark.slow
def test_a_stacked_table_labels_each_result_and_shows_the_findings(phone):
    phone.set_content(launch(3).to_html())
    row = phone.locator(".pm-grid tr", has_text="Precision").first
    labels = "all => all.map(each => getComputedStyle(each, '::before').content.slice(1, -1))"
    *models, last = row.locator("td").evaluate_all(labels)
    assert (sorted(models), last) == (sorted(NAMES[:3]), "Difference and finding")
    box = row.locator("em").bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < phone.viewport_size["width"]


@pytest.mark.slow
def test_a_phones_first_screen_holds_the_answer_and_the_steps(browser, page_text):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        page.set_content(page_text)
        answer, steps = (page.locator(part).bounding_box() for part in ("header", ".steps"))
        assert answer["y"] < steps["y"] < steps["y"] + steps["height"] <= 740


@pytest.mark.slow
def test_the_first_screen_holds_the_verdict_one_picture_and_the_steps(browser, page_text):
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.set_content(page_text)
        bottoms = "all => all.map(each => each.getBoundingClientRect().bottom)"
        parts = page.locator("header, .reasons, figure, .steps").evaluate_all(bottoms)
        assert [bottom <= 800 for bottom in parts] == [True] * 4
        assert sum(bottom <= 800 for bottom in page.locator("img").evaluate_all(bottoms)) == 1


@pytest.mark.parametrize("report", REPORTS[:2], ids=["two classes", "many"])
def test_in_print_a_confusion_matrix_is_not_split(phone, report):
    phone.set_content(report.to_html())
    phone.emulate_media(media="print")
    try:
        matrices = phone.locator(".pm-matrix").evaluate_all(
            "all => all.map(each => getComputedStyle(each).breakInside)"
        )
        assert set(matrices) == {"avoid"}
    finally:
        phone.emulate_media(media="screen")


def test_in_print_a_heading_stays_with_what_follows_and_a_header_repeats(phone):
    phone.set_content(REPORTS[1].to_html())
    phone.emulate_media(media="print")
    styles = "(all, name) => all.map(each => getComputedStyle(each)[name])"
    try:
        assert set(phone.locator("h2").evaluate_all(styles, "breakAfter")) == {"avoid"}
        # A header repeats only if it is marked as one, and the box around its table cannot scroll.
        assert phone.locator(".pm-grid > table:not(:has(thead))").count() == 0
        assert set(phone.locator("div").evaluate_all(styles, "overflowY")) == {"visible"}
    finally:
        phone.emulate_media(media="screen")
