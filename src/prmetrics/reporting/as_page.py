"""The report as one self-contained web page, whose first screen does as a slide."""

from ..display import INK
from .as_html import section_html, width_needed
from .pictures import first_picture, plots
from .results import Results
from .sections import Section, all_sections

# The command knows its own pages by their first line and the class of `main`: keep both.
_TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Classifier report</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body style="color:{ink}">
<main class="pm-report">
<div class="slide">
<header>{answer}</header>
{picture}
<section class="reasons">{reasons}</section>
<section class="steps">{steps}</section>
</div>
<div class="details">
{details}
</div>
</main>
</body>
</html>
"""

# The tables' own styles are inline, for notebooks, so a rule that replaces one must be !important.
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; background: #fff; margin: 0; }
main { max-width: 72em; margin: 0 auto; padding: 1em 1em 3em; overflow-wrap: break-word; }
h1 { font-size: 1em; font-weight: normal; color: #52606d; margin: 0 0 0.3em; }
h2 { font-size: 1.1em; margin: 1.4em 0 0.4em; border-bottom: 1px solid #d5d9df; }
.slide { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6em 2.5em; }
.steps h2 { font-size: 1em; margin: 0 0 0.3em; border: 0; }
header p { font-size: 1.05em !important; }
.reasons p { margin-bottom: 0.55em !important; line-height: 1.4; }
.steps { background: #f3f5f7; border-radius: 6px; padding: 0.7em 1em 0.3em; font-size: 0.9em; }
figure { margin: 0; max-width: 28em; }
figure img { width: 100%; }
figcaption { font-size: 0.85em; color: #52606d; }
.plots { display: flex; flex-wrap: wrap; gap: 1em; align-items: start; }
.plots img { flex: 1 1 19em; min-width: 0; width: 19em; max-width: 26em; }
.plots p { flex: 1 0 100%; margin: 0; }
.details > p { max-width: 46em; }
.pm-grid { container-type: inline-size; }
td, th, .steps { print-color-adjust: exact; }
@media (max-width: 30em) {
  .steps { grid-row: 2; } /* After the reasons, they would be off the first screen. */
  .pm-facts, .pm-facts :is(tbody, tr, th, td) { display: block; }
  .pm-facts th { color: #52606d; padding-bottom: 0 !important; }
}
@media (min-width: 56em) {
  main { padding-inline: 2em; }
  .slide { grid-template: auto auto 1fr / minmax(0, 1fr) 25em; }
  header { grid-column: 1 / -1; }
  header p { font-size: 1.55em !important; }
  figure { grid-area: 2 / 2 / 4; }
  figure img { max-height: 30em; }
  .reasons, .steps { grid-column: 1; align-self: start; }
}
@media print {
  h2 { break-after: avoid; }
  tr, img, figure, .steps, .pm-matrix { break-inside: avoid; }
  thead { display: table-header-group; }
  div { overflow: visible !important; }
}
"""

# A table that does not fit is stacked, as in the book: each row becomes a labelled list. One with
# room to spare is spread out. The page has no script, so there is a rule for each table's width.
_FITTING = """
@container (width < {needs}em) {{
  .pm-needs-{needs} {{
    table, tbody, tr, th {{ display: block; }}
    thead {{ position: absolute; width: 1px; height: 1px; overflow: hidden; }}
    thead th {{ overflow-wrap: normal; opacity: 0; }}
    tbody th {{ background: #f3f5f7; font-weight: 600 !important; border: 0 !important; }}
    td {{ display: flex; flex-wrap: wrap; gap: 0 1em; border: 0 !important; }}
    td::before {{ content: attr(data-label); color: #52606d; max-width: 100%; }}
    td > span {{ margin-left: auto; text-align: right; }}
    td:empty {{ display: none; }}
  }}
}}
@container (width > {roomy}em) {{
  .pm-needs-{needs} {{ td, th {{ padding-right: 1.2em !important; }} }}
}}
"""


def _section(r: Results, section: Section) -> str:
    markup = section_html(section, "<h2>{}</h2>")
    return markup if section.plots is None else f"{markup}\n{plots(r, *section.plots)}"


def page(r: Results) -> str:
    verdict, steps, *details = all_sections(r, with_curves=True)
    details.sort(key=lambda section: not section.warnings)  # The verdict sends its reader to them.
    widths = sorted({width_needed(grid) for section in details for grid in section.grids})
    fitting = [_FITTING.format(needs=needs, roomy=1.5 * needs) for needs in widths]
    return _TEMPLATE.format(
        ink=INK,
        style="".join([_STYLE, *fitting]),
        answer=section_html(Section("Classifier report", answer=verdict.answer), "<h1>{}</h1>"),
        reasons=section_html(Section("", prose=verdict.prose), ""),
        picture=first_picture(r),
        steps=_section(r, steps),
        details="\n".join(_section(r, section) for section in details),
    )
