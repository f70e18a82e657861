"""Rule 2: a class is what the labels say."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal

import numpy as np
import pandas as pd

from ...inputs.arrays import Array
from ...inputs.cases import Cases
from ...inputs.messages import listing, quoted
from ...metrics.estimates import FEW
from ..inputs import Columns, Request
from ..reading import spellings
from ..reading.spellings import MISSING, class_key, is_numeric, tidy
from ..reading.tables import RECIPE, folded

DROP = "leave such rows out with --drop-missing (in Python, drop_missing=True)"
_DECLARE = "If it is a real class, say so with --class (in Python, classes)."
# The fewest answers that show a habit, and not a slip.
SEVERAL, MANY = 3, 5
OFTEN = 1 / 4  # A real class is answered at least this often, for each case that it has.
COMMON = 1 / 3  # of a class's cases, or of all: a stray answer this common is another code
# These mark a row as unlabelled, and are also the names of many real classes.
_UNLABELLED = re.compile(
    r"[(\[<_]*(unk(nown)?|un(labell?|defin|assign|annotat)ed|no[ _]label|not[ _]labell?ed|tbd|todo"
    r"|skip(ped)?|nil|none|null|missing|n\.a\.?)[)\]>_]*|\((blank|empty)\)|\.[a-z_]|[-–—]{1,2}|\?+"
)
_BELOW_THE_CODES, _ABOVE_THE_CODES = {-1, -9, -99, -100, -999, -9999}, {99, 255, 999, 9999}
_FAR = 5  # times the highest real code
_ERROR = re.compile(r"#[^\s#]+[!?]|#{3,}|err:\d+")
_RULE = re.compile(r"[+|: ]*[-=_─.…][-=_─+|:.… ]*")
_TOTAL = re.compile(
    r"(.+ )?((sub)?total|totale|totaal|summe|gesamt|итого|合計|合计):?|(over)?all|sum|\(\d+ .+\)"
)
_TYPE = re.compile(r"str(ing)?|text|object|(var)?char|factor|category|discrete|int(eger)?|<\w+>")


def spelt_labels(cells: Array, request: Request) -> Array:
    """Labels stay as they are spelt, unless scores show that there are just two classes."""
    meanings = set(map(spellings.meaning_of, pd.unique(cells))) - MISSING
    if not request.are_decisions and len(meanings) > 1:
        return spellings.as_first_spelt(cells, spellings.meaning_of)
    return spellings.respelt(cells, tidy)


def _loose_key(label: str) -> object:
    """As `class_key`, but "not spam", "not_spam", "not-spam" and "not spam." are alike too."""
    letter = r"[^\W\d]"
    return class_key(re.sub(rf"(?<={letter})([_-](?={letter})|\.$)", " ", label))


def _by_key(labels: list[str], key: Callable[[str], object] = class_key) -> dict[object, list[str]]:
    alike: dict[object, list[str]] = defaultdict(list)
    for label in labels:
        alike[key(label)].append(label)
    return alike


def spelt_as_labels(answers: Array, truth: Array) -> Array:
    """An answer may differ from its label in case or in .0, if only one class fits."""
    alike = _by_key([*pd.unique(truth)])

    def spell(answer: str) -> str | None:
        fitting = alike.get(class_key(answer), [])
        return fitting[0] if len(fitting) == 1 else tidy(answer) or None

    return spellings.respelt(answers, spell)


def _mass(cases: Cases) -> Array:
    return np.ones(len(cases.truth)) if cases.counts is None else cases.counts


def _may_be_mark(key: object) -> bool:
    is_code = key in _BELOW_THE_CODES or key in _ABOVE_THE_CODES
    return is_code or key in MISSING or bool(_UNLABELLED.fullmatch(str(key)))


def _marks(cases: Cases, names: list[str], declared: set[object]) -> list[int]:
    """The marks for "missing" or "unlabelled" that no model answers as it answers a class."""
    keys = [*map(class_key, names)]
    others = [key for key in keys if not _may_be_mark(key)]
    numbers = [key for key in others if isinstance(key, Decimal)]
    mass = _mass(cases)
    held = np.bincount(cases.truth, mass, len(names))

    def is_answered(label: int, answers: Array) -> bool:
        given = mass[answers == label].sum()
        right = mass[(answers == label) & (cases.truth == label)].sum()
        if keys[label] not in MISSING:
            return bool(given >= OFTEN * held[label] or right >= SEVERAL)
        # A row that lacks its label often lacks its answer too, but only a class is given in error.
        in_error = given > right or (answers == cases.truth).all()
        among_words = len(numbers) < len(others)
        return right >= max(SEVERAL, OFTEN * held[label]) and in_error and among_words

    # On a scale such as -2 to 2, -1 is a grade. Among a hundred classes, so is 99.
    grades: set[object] = {-1} if min(numbers, default=0) < 0 else set()
    grades |= {code for code in _ABOVE_THE_CODES if code < _FAR * max(numbers, default=code)}
    commonest_first = np.argsort(-held, kind="stable").tolist()
    doubtful = [i for i in commonest_first if _may_be_mark(keys[i])]
    doubtful = [i for i in doubtful if keys[i] not in MISSING and keys[i] not in grades]
    # There are two classes at least, as with -1 and 1.
    doubtful = doubtful[max(0, 2 - len(others)) :] + [i for i, k in enumerate(keys) if k in MISSING]
    doubtful = [i for i in doubtful if keys[i] not in declared]
    return [i for i in doubtful if not any(is_answered(i, answers) for answers in cases.outputs)]


def _footers(cases: Cases, names: list[str]) -> Iterator[int]:
    """Labels that no model mixes up with a class, and that look or stand like a footer."""
    size = len(names)
    is_linked, is_echoed = np.zeros((2, size + 1), bool)
    for answers in cases.outputs:
        mixed = (answers != cases.truth) & (answers < size)
        is_linked[cases.truth[mixed]] = is_linked[answers[mixed]] = True
        is_echoed[cases.truth[answers == cases.truth]] = True
    rows = np.bincount(cases.truth, minlength=size)
    mass = _mass(cases)
    body = np.flatnonzero((is_linked | is_echoed)[cases.truth])
    ends = {*cases.truth[: body[0]], *cases.truth[body[-1] + 1 :]}
    # A second header is the one row that has nothing in common with the rest.
    if np.count_nonzero(rows == 1) == 1:
        for answers in cases.outputs:
            if len(strays := cases.truth[answers == size]) == 1:
                ends.add(strays[0])
    for label in np.flatnonzero(~is_linked[:size]).tolist():
        is_lone, is_named = rows[label] == 1, _TOTAL.fullmatch(folded(names[label]))
        is_sum = size > 2 and cases.truth[-1] == label and SEVERAL <= mass[-1] == mass[:-1].sum()
        if _RULE.fullmatch(names[label]) and rows[label] <= SEVERAL:
            yield label
        elif is_echoed[label]:
            is_type = label == cases.truth[0] and _TYPE.fullmatch(folded(names[label]))
            if is_lone and (is_named or is_sum or is_type):
                yield label
        elif is_named or (is_lone and label in ends):
            yield label


def _lists(names: list[str]) -> list[int]:
    """Labels that are made of other labels."""
    known = set(map(folded, names))

    def made_with(separators: str) -> list[int]:
        split = [re.split(separators, folded(name).strip("[]{}()")) for name in names]
        parts = [{part.strip(" '\"") for part in each} for each in split]
        are_lists = [bool(re.fullmatch(r"[\[{].*[\]}]", name)) for name in names]
        return [i for i, p in enumerate(parts) if len(p) > 1 and (p <= known or are_lists[i])]

    # A few names such as "tiger cat" or "pop/rock" are classes of their own.
    loosely = made_with(r"[\s/+&]+")
    are_the_norm = len(loosely) > (len(names) + 1) / 4
    return made_with("[|;,]") or (loosely if are_the_norm else [])


def _are_told_apart(cases: Cases, families: list[list[int]]) -> bool:
    """Whether some model gives every spelling, and not at random, as a careless typist would."""
    for answers in cases.outputs:
        surplus = expected = 0.0  # answers spelt just as their label, beyond chance and by chance
        for family in families:
            near = np.isin(cases.truth, family) & np.isin(answers, family)
            for label in family:
                held, given = cases.truth[near] == label, answers[near] == label
                expected += (by_chance := held.sum() * given.sum() / max(near.sum(), 1))
                surplus += (held & given).sum() - by_chance
        luck = math.sqrt(3 * expected)  # A count's standard error is at most its square root.
        if np.isin(np.concatenate(families), answers).all() and abs(surplus) > luck:
            return True
    return False


def _faults(cases: Cases, names: list[str]) -> Iterator[tuple[int, str]]:
    """Labels that are no class, with the cause and the cure."""
    for label, name in enumerate(names):
        if _ERROR.fullmatch(folded(name)):
            yield label, "is a spreadsheet's error. Mend the formula, or empty the cell."
    if cases.outputs:
        for label in _footers(cases, names):
            yield label, "looks like a rule, a heading, a total or a footer. If so, delete it."
        for label in _lists(names):
            yield label, "holds several labels. Judge each in a column of its own: see chapter 8."
    # Joined files may be in two encodings. Read in one, an accented class would split in two.
    for name in names:
        garbled = name.encode(errors="replace").decode("cp1252", "replace")
        if garbled != name and garbled in names:
            yield (
                names.index(garbled),
                f"is {quoted(name)} in another encoding. Save it all in one.",
            )
    alike = [same for same in _by_key(names, _loose_key).values() if len(same) > 1]
    families = [[*map(names.index, same)] for same in alike]
    if alike and not _are_told_apart(cases, families):
        spelt = listing((name for same in alike for name in same), 60)
        for family in families:
            rarest = min(family, key=lambda label: np.count_nonzero(cases.truth == label))
            yield rarest, f"has another spelling ({spelt}). Spell each class in one way."


def labelled(columns: Columns, cases: Cases, request: Request) -> Columns:
    """Without the unlabelled rows, if they may be dropped. Any other false class is refused."""
    if not cases.outputs and len(cases.labels) > 100:
        return columns  # These are refused for their number.
    names = [*map(str, cases.labels)]
    declared: set[object] = set(map(class_key, request.classes))

    def refusal(label: int, problem: str) -> ValueError:
        place = columns.place(int(np.argmax(cases.truth == label)))
        return ValueError(f"{place}: the label {quoted(names[label][:60])} {problem} {_DECLARE}")

    marks = _marks(cases, names, declared)
    faults = dict(_faults(cases, names))
    for label in pd.unique(cases.truth) if faults else []:  # in the order of their first rows
        if label in faults and label not in marks and class_key(names[label]) not in declared:
            raise refusal(label, faults[label])
    unlabelled = np.isin(cases.truth, marks)
    if unlabelled.all() or (marks and not request.drop_missing):
        first = cases.truth[unlabelled.argmax()]
        count = np.count_nonzero(unlabelled)
        raise refusal(first, f"marks a missing value ({count:,} in all). Fill it in, or {DROP}.")
    return columns.keeping(np.flatnonzero(~unlabelled)) if marks else columns


def two_classes(columns: Columns) -> list[str]:
    """The labels of a file, which with scores are two at most."""
    codes, labels = pd.factorize(columns.truth)
    if len(labels) > 2:
        rarest = np.bincount(codes).argmin()
        raise ValueError(
            f"{columns.place(int(np.argmax(codes == rarest)))}, column "
            f"{quoted(columns.source.label)}: {quoted(labels[rarest][:60])} is one of more than "
            f"two labels, such as {listing(each[:60] for each in labels[:3])}. With scores, give "
            "each case's true class, one of two. For more, use --predicted (in Python, y_pred)."
        )
    return [*labels]


def require_no_subtotals(columns: Columns, cases: Cases) -> None:
    """A subtotal holds half of its class's count, under an answer such as All, NULL or nothing."""
    if cases.counts is None or cases.counts.sum() < 2 * FEW:
        return
    keys = [*map(class_key, cases.labels), ""]
    is_unreal = np.array([_may_be_mark(key) or bool(_TOTAL.fullmatch(str(key))) for key in keys])
    is_half = 2 * cases.counts == np.bincount(cases.truth, cases.counts)[cases.truth]
    real_classes = np.count_nonzero(~is_unreal)
    for answers in cases.outputs:
        rows = np.flatnonzero(is_half & is_unreal[answers] & ~is_unreal[cases.truth])
        if len(rows) == real_classes > 1:
            raise ValueError(
                f"{columns.place(rows[0])} is the total of its class's other rows. Delete every "
                "total. If these are real answers, split one such row in two."
            )


def _stand_ins(cases: Cases, answers: Array, written: Array) -> Iterator[tuple[int, int]]:
    """Each class that is never answered, with a row of the stray answer that takes its place."""
    size, mass = len(cases.labels), _mass(cases)
    held = np.bincount(cases.truth, mass, size)
    unanswered = np.flatnonzero((np.bincount(answers, mass, size + 1)[:size] == 0) & (held > 0))
    if not len(unanswered):
        return
    strays = pd.Series(mass).groupby(pd.Series(written).where(answers == size), sort=False)
    for stray, given in strays.sum().nlargest(10).items():
        rows = strays.indices[stray]
        in_place = np.bincount(cases.truth[rows], mass[rows], size)
        is_code = is_numeric(stray) and class_key(stray) not in _BELOW_THE_CODES
        for label in unanswered.tolist():
            # A refusal to answer is spread over the classes, is no number, and is seldom so common.
            elsewhere = (given - in_place[label]) / max(mass.sum() - held[label], 1)
            share = in_place[label] / held[label]
            is_focused = in_place[label] >= MANY and share >= max(COMMON, 2 * elsewhere)
            is_shifted = is_code and given >= max(SEVERAL, held[label] / 2)
            is_everywhere = given >= max(MANY, COMMON * mass.sum())
            if is_focused or is_shifted or is_everywhere:
                yield label, rows[0]


def require_same_codes(columns: Columns, cases: Cases, request: Request) -> None:
    """Refuse a class that is never answered, beside a common answer that is no class."""
    declared = set(map(class_key, request.classes))
    for (title, values), answers in zip(columns.outputs.items(), cases.outputs, strict=True):
        written = np.asarray(values, object).ravel()
        for label, row in _stand_ins(cases, answers, written):
            name, stray = str(cases.labels[label]), str(written[row])
            if not declared & {class_key(name), class_key(stray)}:
                raise ValueError(
                    f"{columns.place(row)}: {title} often answers {quoted(stray[:60])}, which is "
                    f"no class, and never {quoted(name)}. Write labels and answers in one code: "
                    f"see {RECIPE}. If these answers are just wrong, give {quoted(name)} with "
                    "--class (in Python, classes)."
                )
