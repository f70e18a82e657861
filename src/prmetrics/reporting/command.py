"""The `prmetrics` command."""

import argparse
import io
import json
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from tqdm import tqdm

from ..display import printable
from . import report
from .reading.tables import RECIPE
from .rules.options import Percentage
from .rules.page import page_path, write_whole

QUIET_SECONDS = 1.0  # before the progress bar shows


def number(text: str) -> float:
    """0.83 or 83%, which are the same float."""
    try:
        return Percentage(Decimal(text[:-1]).scaleb(-2)) if text.endswith("%") else float(text)
    except (ValueError, ArithmeticError):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number such as 0.25 or 25%") from None


def costs(text: str) -> tuple[float, float]:
    if text.count(":") != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not two costs such as 1:10")
    false_alarm, miss = map(number, text.split(":"))
    return false_alarm, miss


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _Once(argparse.Action):
    """By default the last of two values would win, silently."""

    def __call__(self, parser: Any, options: Any, value: Any, option: str | None = None) -> None:
        if hasattr(options, self.dest):
            parser.error(f"{option} was given twice. Run the command once for each value.")
        setattr(options, self.dest, value)


def _parser() -> argparse.ArgumentParser:
    """An option that is given becomes the argument of `report` that `dest` names."""
    parser = _Parser(prog="prmetrics", description="Judge a classifier.")
    parser.add_argument("--version", action="version", version=version("prmetrics"))
    command = parser.add_subparsers(dest="command", required=True).add_parser(
        "report",
        help="report on a file of labels, and scores or decisions",
        usage="%(prog)s FILE --label COL (--score COL | --predicted COL) [options]",
        description="Judge and compare models, with 95% intervals, from a file of predictions.",
        epilog="example: prmetrics report predictions.csv --label sick --score risk",
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    forms = "CSV, TSV, JSON Lines, Parquet or xlsx, or a folder of parts"
    command.add_argument("files", metavar="FILE", nargs="+", help=forms)

    def add(group: Any, option: str, value: str, text: str, **more: Any) -> None:
        group.add_argument(option, metavar=value, help=text, **{"action": _Once} | more)

    group: Any = command.add_argument_group("columns")
    add(group, "--label", "COL", "the true classes", dest="y_true", required=True)
    either = group.add_mutually_exclusive_group(required=True)
    add(either, "--score", "COL", "scores; repeat it to compare", dest="y_score", action="append")
    add(either, "--predicted", "COL", "or decisions, likewise", dest="y_pred", action="append")
    add(group, "--positive", "VALUE", "the positive class, unless 1 or TRUE", dest="pos_label")
    text = "a real class, though it looks like none, such as NA; may be repeated"
    add(group, "--class", "VALUE", text, dest="classes", action="append")
    add(group, "--by", "COL", "give the results again for each of its values")
    add(group, "--group", "COL", "patients or users, to resample together", dest="groups")
    add(group, "--weight", "COL", "how many cases a sampled row stands for", dest="sample_weight")
    add(group, "--count", "COL", "how many observed cases a row is", dest="counts")

    group = command.add_argument_group("thresholds")
    text = "flag scores of T or more; once for all models, or once for each"
    add(group, "--threshold", "T", text, type=number, action="append")
    add(group, "--choose-on", "FILE", "or choose on this validation file, by one of these rules")
    add(group, "--min-recall", "R", "the best precision with this recall", type=number)
    add(group, "--min-precision", "P", "the best recall with this precision", type=number)
    add(group, "--confidence", "C", "how sure to be of keeping that minimum", type=number)
    add(group, "--cost", "FP:FN", "the least cost of false alarms and misses", type=costs)
    add(group, "--flag-share", "S", "the best recall, flagging at most this share", type=number)
    add(group, "--fbeta", "B", "the best F-score", type=number)

    group = command.add_argument_group("other options")
    add(group, "--prevalence", "P", "restate at this share of positives", type=number)
    add(group, "--method", "M", "cautious intervals (the default), or the standard ones")
    add(group, "--seed", "N", "the bootstrap's seed (default: 0)", type=int, dest="rng")
    add(group, "--encoding", "NAME", "the text's encoding, in place of the guess")
    add(group, "--html", "OUT", "also write a web page with the plots", type=Path)
    group.add_argument("--drop-missing", action="store_true", help="leave out incomplete rows")
    group.add_argument("--json", action="store_true", help="print JSON in place of text")
    return parser


class _Progress(logging.Handler):
    """Moves a bar to the share that the report logs, and shows the latest message beside it."""

    def __init__(self) -> None:
        super().__init__()
        layout = "prmetrics: {percentage:3.0f}% |{bar:20}| {elapsed} {desc}"
        self.bar = tqdm(
            total=1, bar_format=layout, delay=QUIET_SECONDS, miniters=0, leave=False, disable=None
        )

    def emit(self, record: logging.LogRecord) -> None:
        self.bar.n = getattr(record, "share_done", self.bar.n)
        self.bar.desc = record.getMessage()
        self.bar.update(0)


@contextmanager
def _showing_progress() -> Iterator[None]:
    log = logging.getLogger("prmetrics")
    handler = _Progress()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        handler.bar.close()
        log.removeHandler(handler)
        log.setLevel(level)


@contextmanager
def _writing_to(name: object) -> Iterator[None]:
    """A failed write names no file, or else a temporary one."""
    try:
        yield
    except OSError as error:
        error.filename = f"cannot write to {name}"
        raise


def _tell(kind: str, message: str) -> None:
    with suppress(OSError):  # There is nowhere left to say that stderr failed.
        print(f"prmetrics: {kind}: {printable(message)}", file=sys.stderr)


def _json_text(results: dict[str, Any]) -> str:
    """Indented, unless it is long: a line for each cell of a large matrix can fill the memory."""
    compact = json.dumps(results, separators=(",", ":"), allow_nan=False)
    return compact if len(compact) > 1_000_000 else json.dumps(results, indent=2)


def _run(files: list[str], html: Path | None = None, as_json: bool = False, **options: Any) -> None:
    if len(files) > 1:
        raise ValueError(
            f"Give one table, not {len(files)} files. If labels and predictions are apart, join "
            f"them by id first, as in {RECIPE}. If these are parts, give their folder."
        )
    page = html and page_path(html, [*files, options.get("choose_on", files[0])])
    with _showing_progress():
        result = report(data=files[0], **options)
        if page:
            with _writing_to(html):
                write_whole(page, result.to_html())
    # The text lists the warnings itself, and one terminal need not show them twice.
    if as_json or not (sys.stdout.isatty() and sys.stderr.isatty()):
        for warning in result.warnings:
            _tell("warning", warning)
    text = _json_text(result.to_dict()) if as_json else result
    with _writing_to("standard output"):
        print(text, flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    # A closed stream is None, and `print` would then send warnings to stdout.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = vars(_parser().parse_args(arguments))
    del options["command"]
    try:
        _run(as_json=options.pop("json", False), **options)
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except MemoryError:
        problem = f"there is not enough memory for {options['files'][0]}."
    except ValueError as error:
        problem = str(error)
    else:
        return 0
    _tell("error", problem)
    return 2
