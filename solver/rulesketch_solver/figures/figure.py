"""What the classifier says of one figure."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from . import criteria
from .classes import canonical_class
from .plane import Floats, Points, as_xy


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    """The most specific class, or `none`."""
    residual: float = math.nan
    """The sum of the squared distances that the vertices were moved."""
    sigma: float = math.nan
    """The noise in each coordinate, as given or as estimated."""
    reason: str | None = None
    """Why the class is `none`."""
    residuals: Mapping[str, float] = field(default_factory=dict, repr=False)
    """Of each class that competed."""
    _costs: Floats = field(default_factory=lambda: np.empty(0), repr=False)
    _fits: Mapping[str, Points] = field(default_factory=dict, repr=False)
    _centre: complex = field(default=0, repr=False)
    _size: float = field(default=1, repr=False)

    @cached_property
    def vertices(self) -> Floats:
        """Corrected, (N, 2): points round the outline for a circle or ellipse; empty for `none`."""
        return self.corrected(self.name) if self._fits else np.empty((0, 2))

    @cached_property
    def weights(self) -> dict[str, float]:
        """Each competing class's share of belief, the heaviest first."""
        shares = criteria.weights(self._costs).tolist() if self._fits else []
        pairs = zip(self.residuals, shares, strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    def corrected(self, name: str) -> Floats:
        """The vertices of the nearest figure of any class that competed."""
        if canonical_class(name) not in self._fits:
            raise ValueError(f"{name!r} is not among this figure's classes")
        return as_xy(self._fits[canonical_class(name)]) * self._size + as_xy([self._centre])
