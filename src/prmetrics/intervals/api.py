"""How sure are you? An interval for any metric, and for the difference between two models."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from numpy.typing import ArrayLike

from ..inputs.cases import decided, scored
from ..inputs.checks import Seed, one_of
from ..metrics.confusion import Confusion
from ..metrics.estimates import Estimate
from ..metrics.table import METRICS
from .arguments import Given, checked_cases, checked_metric, require_fitting_method
from .findings import Difference, compared
from .measuring import measure
from .methods import Settings


def interval(
    metric: str | Callable[[Any], float],
    y_true: ArrayLike | Confusion[float],
    y_pred_or_score: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    pos_label: object = None,
    labels: Iterable[object] | None = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    level: float = 0.95,
    method: str | None = None,
    resamples: int = 2000,
    rng: Seed = 0,
) -> Estimate:
    """Any `metric`, with an interval.

    - Of scores: "average_precision", "auroc", or a function of a `Curve`.
    - Of probabilities: "brier" and "log_loss".
    - Of decisions, or of scores with a `threshold`: "precision" ("ppv"), "recall" ("sensitivity"),
      "specificity", "fpr", "npv" and "f1"; and for any number of classes, which `labels` may list,
      "accuracy", "balanced_accuracy", "mcc", "macro_f1" and "kappa".

    A `Confusion` may stand in for both columns, and a function is then one of a `Confusion`.

    `groups` gives each row's patient or user. `counts` says that a row is that many observed
    cases. `sample_weight` says that it stands for that many, of which only it was observed.

    - "cautious", the default `method`, resamples and allows for half a case that you have not
      seen. It rests on simulation, not proof. A plain share, such as recall with no groups or
      weights, needs no resampling and gets "wilson". The result's `method` says which it got.
    - "standard" is the one that reviewers know. For independent cases, it is "wilson" for a share
      and "delong" for AUROC. Otherwise it is "bootstrap". Where that would have too few groups, or
      the interval would have no width, it is "cautious".
    - "bootstrap" is the plain percentile bootstrap, which is too narrow when mistakes are few.
    - "wilson" suits a share of independent cases, and "delong" their AUROC.

    On large data, "cautious" and "standard" draw fewer than `resamples`, down to a tenth. Past
    25,000 distinct cases or groups, they may shuffle those into 5,000 bundles and draw the bundles.
    For one model's areas, they also join neighbouring thresholds that hardly differ.

    The same `rng`, a seed or a NumPy generator, gives the same result. An interval that rests on
    fewer than 20 cases, or groups, brings a `MetricWarning`. Unequal groups count as fewer.

    >>> print(interval("f1", Confusion(tp=13, fp=2, fn=7, tn=78)))
    0.743 (95% interval 0.534 to 0.889, cautious)
    >>> from prmetrics.datasets import broadcaster
    >>> print(interval(lambda k: k.at_prevalence(0.05).average_precision, *broadcaster()))
    0.642 (95% interval 0.268 to 0.846, cautious)
    """
    settings = Settings("cautious" if method is None else method, level, resamples, rng)
    given = Given(
        y_true=y_true,
        outputs=[y_pred_or_score],
        threshold=threshold,
        pos_label=pos_label,
        labels=labels,
        groups=groups,
        sample_weight=sample_weight,
        counts=counts,
    )
    chosen = checked_metric(metric, given)
    require_fitting_method(settings, chosen, given)
    (measured,) = measure(checked_cases(chosen, given), [chosen], settings)
    return measured.announced()


def compare(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    metric: str | Callable[[Any], float] = "average_precision",
    threshold: float | Sequence[float] | None = None,
    pos_label: object = None,
    labels: Iterable[object] | None = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    level: float = 0.95,
    method: str | None = None,
    resamples: int = 2000,
    rng: Seed = 0,
) -> Difference:
    """The `metric` of the first model minus that of the second, with a paired interval.

    Both models are scored on the same resamples. `threshold` is one number, or one for each model.
    The rest is as in `interval`. The result is an `Estimate`, with two more fields.

    `standard` is the `Estimate` that the method "standard" gives. Decisions may seldom disagree, so
    for them it adds one disagreement each way: by Bonett and Price's formula for two shares of the
    same independent cases, and otherwise in an "adjusted bootstrap".

    `finding` is said of the first model, and knows that lower is better for a loss. For a
    function, higher is better.

    - "better" or "worse": both intervals leave out 0.
    - "probably better" or "probably worse": the standard one does, but not the cautious one. A case
      or two of a kind not yet seen could reverse it. With too few groups, this is not said.
    - "not shown": anything else. The ends say how large a lead is still possible.

    Equal columns of scores are one model, so their difference has no width, and brings a
    `MetricWarning`.

    >>> from prmetrics.datasets import thyroid
    >>> data = thyroid()
    >>> lead = compare(data.y_true, data.scores["forest"], data.scores["logistic"])
    >>> print(lead)
    0.069 (95% interval -0.007 to 0.139, paired cautious): probably better
    >>> lead.standard.low > 0
    True
    """
    settings = Settings("cautious" if method is None else method, level, resamples, rng)
    given = Given(
        y_true=y_true,
        outputs=[score_a, score_b],
        threshold=threshold,
        pos_label=pos_label,
        labels=labels,
        groups=groups,
        sample_weight=sample_weight,
        counts=counts,
    )
    chosen = checked_metric(metric, given)
    require_fitting_method(settings, chosen, given)
    cases = checked_cases(chosen, given)
    (measured,) = compared(cases, [chosen], settings)
    return cast(Difference, measured.announced())


def ap_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    method: str | None = None,
    pos_label: object = None,
    groups: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    rng: Seed = 0,
) -> Estimate:
    """`interval` for average precision, with more methods for matching published results.

    "logit" and "binomial" are the intervals of Boyd, Eng and Page, and "wilson" is like them.
    They treat AP as a share of the positives, and are too narrow when some negatives score high.

    >>> from prmetrics.datasets import broadcaster
    >>> print(ap_interval(*broadcaster()))
    0.834 (95% interval 0.573 to 0.941, cautious)
    """
    method = "cautious" if method is None else method
    formulas = ["wilson", "logit", "binomial"]
    one_of(method, "method", ["cautious", "standard", *formulas, "bootstrap"])
    if groups is not None and method in formulas:
        raise ValueError(f"method={method!r} would ignore groups. Leave method out.")
    settings = Settings(method, level, resamples, rng)
    cases = scored(y_true, {"y_score": y_score}, pos_label, groups=groups)
    (measured,) = measure(cases, [METRICS["average_precision"]], settings)
    return measured.announced()


def ratio_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    metric: str,
    *,
    pos_label: object = None,
    groups: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    rng: Seed = 0,
) -> Estimate:
    """The `metric` "precision", "recall" or "specificity", with the default of `interval`.

    That is Wilson's interval, unless there are `groups`, which his formula cannot allow for.

    >>> from prmetrics.datasets import broadcaster
    >>> harmful, score = broadcaster()
    >>> print(ratio_interval(harmful, score >= 0.5, "recall"))
    0.650 (95% interval 0.433 to 0.819, wilson)
    """
    if not isinstance(metric, str):
        raise ValueError("Here the metric's name comes last: ratio_interval(y, y_pred, 'recall').")
    if metric not in ("precision", "recall", "specificity"):
        raise ValueError(
            f"metric must be 'precision', 'recall' or 'specificity'; got {metric!r}. "
            "For any other, use interval."
        )
    settings = Settings("cautious", level, resamples, rng)
    cases = decided(y_true, {"y_pred": y_pred}, pos_label, groups=groups)
    (measured,) = measure(cases, [METRICS[metric]], settings)
    return measured.announced()
