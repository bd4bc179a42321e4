"""Choosing among nested classes: the paper's §5, its eq. 11, and the default, geometric MDL.

Residuals have the classes along their first axis, and are in units of the figure's size squared.
A cost is minus twice the logarithm of a weight.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np

from .classes import Choice, chosen_classes, classes_including
from .errors import OptionError
from .plane import Floats, Number

CRITERIA = ("mdl", "aic", "paper")


@dataclass(frozen=True)
class Options:
    criterion: str
    sigma: float | None
    classes: tuple[str, ...]

    @classmethod
    def checked(cls, criterion: str | None, sigma: float | None, classes: Choice) -> "Options":
        if criterion is not None and criterion not in CRITERIA:
            raise OptionError(
                "criterion", f"{criterion!r} is no criterion; there are {', '.join(CRITERIA)}"
            )
        if sigma is not None and not (isinstance(sigma, Real) and 0 < sigma < math.inf):
            raise OptionError("sigma", f"sigma must be a positive number, not {sigma!r}")
        if criterion == "aic" and sigma is None:
            raise OptionError(
                "sigma", "the criterion aic needs sigma, the noise in each coordinate"
            )
        if criterion == "paper" and sigma is not None:
            raise OptionError(
                "sigma", "the criterion paper estimates the noise itself, and takes no sigma"
            )
        return cls(criterion or "mdl", sigma and float(sigma), chosen_classes(classes))


@dataclass(frozen=True)
class Noise:
    """The range in which σ lies, as shares of the figure's size."""

    least: Number
    most: Number


UNKNOWN_NOISE = Noise(0.002, 0.022)
# How far a freed parameter ranges, as a share of the figure's size, over √(2π).
_REACH = 0.2


def scored(
    residuals: Floats, ranks: Floats, options: Options, noise: Noise, size: Number
) -> tuple[Floats, Floats]:
    """Each class's σ² and cost. σ² is the class's own estimate (eq. 8), held within the range."""
    if options.sigma is not None:
        given = np.minimum(np.maximum(options.sigma / size, 1e-100), 1e100)
        noise = Noise(given, given)
    estimates = residuals / np.maximum(ranks, 1)
    variances = np.minimum(np.maximum(estimates, noise.least**2), noise.most**2)
    # What an equation saves: for AIC, 2; for MDL, the digits of one parameter at precision σ.
    saving = 2 if options.criterion == "aic" else np.maximum(np.log(_REACH**2 / variances), 2)
    return variances, residuals / variances - ranks * saving


def paper_costs(residuals: Floats, ranks: Floats, names: Sequence[str]) -> Floats:
    """§5: from the weakest regular class, step to the first stronger one that eq. 16 accepts."""
    costs = np.full(residuals.shape, np.inf)
    rank = ranks.ravel()
    weakest = [k for k in range(len(names)) if rank[k] == min(rank[rank > 0], default=0)]
    reached = np.array(weakest)[residuals[weakest].argmin(axis=0)]
    for weak in np.argsort(rank, kind="stable"):
        for strong in _next_stronger(weak, names):
            passes = residuals[strong] * rank[weak] <= residuals[weak] * (
                2 * rank[strong] - rank[weak]
            )
            reached = np.where((reached == weak) & passes, strong, reached)
    np.put_along_axis(costs, np.asarray(reached)[None], 0, axis=0)
    return costs


def _next_stronger(weak: int, names: Sequence[str]) -> list[int]:
    inside = [name for name in names if names[weak] in classes_including(name)[1:]]
    return [names.index(name) for name in inside if not {*inside} & {*classes_including(name)[1:]}]


def weights(costs: Floats) -> Floats:
    odds = np.exp((costs.min(axis=0) - costs) / 2)
    shares: Floats = odds / odds.sum(axis=0)
    return shares
