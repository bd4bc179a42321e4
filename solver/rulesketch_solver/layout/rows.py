"""The conditions as linear rows, at the current layout."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from ..relations import SIZE_RATIO
from .bodies import COMPASS, EVEN, Bodies, Floats, Indices
from .conditions import CONTAINING, Conditions
from .sketch import Scale

_ROOT_RATIO = math.sqrt(SIZE_RATIO)
_SECTOR = math.tan(math.radians(22.5))
_NEAR_AXIS = math.tan(math.radians(14))
_MUST, _SHOULD = 300.0, 14.0


class Rows(NamedTuple):
    """Each row is a value that depends on two bodies, and that should be high enough.

    `slopes` are by the second's move from the first (x, y), then by each one's growth and stretch.
    Under `floor`, a row costs `penalty` for each pixel; between that and `comfort`, only `wish`.
    """

    first: Indices
    second: Indices
    slopes: Floats
    value: Floats
    floor: Floats
    comfort: Floats
    penalty: Floats
    wish: Floats


class Verdict(NamedTuple):
    untrue: float
    """How far the relations are from holding; zero if they do."""
    flaws: int
    """Touching that the rule does not ask for, and directions far from their axis."""


class Linearised:
    """Keeps, from one linear program to the next, what was learnt of the conditions."""

    def __init__(
        self, bodies: Bodies, conditions: Conditions, scale: Scale, caution: float
    ) -> None:
        """`caution` scales the margin that is kept from each relation's boundary."""
        self._bodies, self._conditions, self._scale = bodies, conditions, scale
        self._caution = caution
        required = conditions.required
        self._cuts = np.zeros((required, len(bodies.directions)), dtype=bool)
        for place, (a, _, kind) in enumerate(conditions.reaches[:required]):
            if kind.sense < 0:
                self._cuts[place, bodies.normals(a) if kind is CONTAINING else COMPASS] = True
        self._failures = np.zeros(len(conditions.reaches))
        self._fixed = _PairRows(bodies, conditions, scale, caution)

    def at_layout(self, random: Random | None) -> tuple[Rows, Verdict]:
        """With `random`, a condition that keeps failing in its best direction tries another."""
        parts = [self._fixed.at_layout(), self._reaches(random)]
        rows = Rows(*map(np.concatenate, zip(*(part[0] for part in parts), strict=True)))
        return rows, Verdict(sum(p[1].untrue for p in parts), sum(p[1].flaws for p in parts))

    def _live(self) -> Indices:
        """The required conditions, and those between bodies that could come to touch."""
        bodies, conditions = self._bodies, self._conditions
        if len(conditions.reaches) - conditions.required < 12:
            return np.arange(len(conditions.reaches))
        a, b = conditions.first, conditions.second
        radii = np.hypot(bodies.half_w, bodies.half_h) + 0.5 * self._scale.unit
        live = np.abs(bodies.centres[b] - bodies.centres[a]) < radii[a] + radii[b]
        live[: conditions.required] = True
        return np.flatnonzero(live | (self._failures > 0))

    def _reaches(self, random: Random | None) -> tuple[Rows, Verdict]:
        bodies, conditions, unit = self._bodies, self._conditions, self._scale.unit
        live, required = self._live(), conditions.required
        a, b = conditions.first[live], conditions.second[live]
        protrudes, sense, bound, of_first, of_smaller, of_unit, wish = conditions.kinds[live].T
        side = b + conditions.count * protrudes.astype(np.intp)
        reach = np.concatenate([-bodies.behind, bodies.ahead])
        places = (bodies.centres[:, None] * bodies.directions.conj()).real
        limit = bound * bodies.roots[a]
        beyond = places[b] + reach[side] - (places + bodies.ahead)[a]
        best = beyond.argmax(axis=1)
        each = np.arange(len(live))
        value = sense * (beyond[each, best] - limit)

        smaller = np.minimum(bodies.roots[a], bodies.roots[b])
        # Between two of the table's directions, a round edge reaches a little further.
        curved = 0.0008 * (bodies.roots[a] + bodies.roots[b]) + 0.0013 * limit
        safe = self._caution * (0.004 * smaller + 0.002) + (sense < 0) * curved
        comfort = of_first * bodies.roots[a] + of_smaller * smaller + of_unit * unit
        safe[required:] = 0.25 * comfort[required:]
        floor = 1.5 * safe
        comfort = np.maximum(comfort, floor)
        failing = value < safe
        shortfall = ((safe - value) / comfort)[:required].clip(0).sum()
        verdict = Verdict(float(shortfall), int(failing[required:].sum()))

        self._failures[live] += failing
        failures = self._failures[live]
        if random is not None:
            for place in np.flatnonzero(failing & (sense > 0) & (failures > 1)).tolist():
                if random.random() < 0.6:
                    best[place] = _another(beyond[place, :EVEN], comfort[place], random)
        chosen = np.zeros(beyond.shape, dtype=bool)
        chosen[:required] = self._cuts
        chosen[each, best] = True
        self._cuts = chosen[:required] & (sense[:required, None] < 0)
        weight = 1 / np.minimum(comfort, 0.5 * unit)
        penalty = np.full(len(live), _SHOULD)
        penalty[:required] = _MUST * np.minimum(1.5 ** failures[:required], 30)

        row, column = np.nonzero(chosen)
        a, b, side, towards = a[row], b[row], side[row], bodies.directions[column]
        slopes = sense[row] * [
            towards.real,
            towards.imag,
            -bodies.ahead[a, column] - limit[row],
            -bodies.stretch[a, column],
            reach[side, column],
            (2 * protrudes[row] - 1) * bodies.stretch[b, column],
        ]
        # A safe margin grows with its bodies, or growing would seem to gain one.
        slopes[[2, 4]] -= floor[row] * (row < required) / 2
        values = sense[row] * (beyond[row, column] - limit[row])
        costs = (penalty * weight)[row], (wish * weight)[row]
        return Rows(a, b, slopes.T, values, floor[row], comfort[row], *costs), verdict


def _another(beyond: Floats, comfort: float, random: Random) -> int:
    """A direction at random, most often one that is not far from doing."""
    options = random.sample(range(0, EVEN, EVEN // 16), 3)
    return max(options, key=lambda option: beyond[option] + comfort * random.random())


class _PairRows:
    """Directions and sizes, whose rows keep their slopes' directions throughout."""

    def __init__(
        self, bodies: Bodies, conditions: Conditions, scale: Scale, caution: float
    ) -> None:
        self._bodies, self._scale = bodies, scale
        compass = bodies.directions[COMPASS].tolist()
        # With many directions to a body, few can lie near their axes, and trying is slow.
        roomy = len(conditions.sectors) < 3 * conditions.count
        cones = [(_SECTOR, _SIDE), (_NEAR_AXIS, _AXIS)][: 1 + roomy]
        rows: list[tuple[int, int, complex, complex, float, float, int]] = [
            (a, b, compass[sector] * complex(width, turn), compass[sector], 0, 0, kind)
            for (a, b), sector in conditions.sectors.items()
            for width, kind in cones
            for turn in (1, -1)
        ]
        rows += [(a, b, 1j**k, 0, 0, 0, _SAME) for a, b in conditions.concentric for k in range(4)]
        rows += [(a, b, 0, 0, 1, -_ROOT_RATIO, _BIGGER) for a, b in conditions.bigger]
        for a, b in conditions.samesize:
            rows += [(a, b, 0, 0, _ROOT_RATIO, -1, _ALIKE), (b, a, 0, 0, _ROOT_RATIO, -1, _ALIKE)]
        table = np.array(rows, dtype=complex).reshape(-1, 7).T
        self._pull, self._axis = table[2], table[3]
        self._of_first, self._of_second = table[4].real, table[5].real
        self._first, self._second, kinds = table[[0, 1, 6]].real.astype(np.intp)
        self._is_axis = kinds == _AXIS
        self._margins = _MARGINS[kinds].T
        self._margins[:3] *= caution
        self._margins[3, kinds == _BIGGER] = 0.92 * scale.step - _ROOT_RATIO

    def at_layout(self) -> tuple[Rows, Verdict]:
        bodies, a, b, unit = self._bodies, self._first, self._second, self._scale.unit
        offset, roots_a, roots_b = (
            bodies.centres[b] - bodies.centres[a],
            bodies.roots[a],
            bodies.roots[b],
        )
        grow_a, grow_b = self._of_first * roots_a, self._of_second * roots_b
        value = (offset * self._pull.conj()).real + grow_a + grow_b
        smaller, larger = np.minimum(roots_a, roots_b), np.maximum(roots_a, roots_b)
        along = (offset * self._axis.conj()).real.clip(0)
        fixed, of_root, of_length, smaller_share, larger_share, along_share, penalty = self._margins
        safe = fixed + of_root * smaller + of_length * along
        floor = 1.5 * safe.clip(0)
        comfort = smaller_share * smaller + larger_share * larger + along_share * along
        lack = ((safe - value) / smaller).clip(0)
        flaws = np.count_nonzero(lack[self._is_axis])
        weight = 1 / np.minimum(larger, unit)
        none = np.zeros(len(a))
        grow_a, grow_b = (grow - 0.75 * of_root * smaller for grow in (grow_a, grow_b))
        slopes = np.array([self._pull.real, self._pull.imag, grow_a, none, grow_b, none]).T
        wish = np.where(self._is_axis, 1.7 / unit, 6 * weight)
        rows = Rows(a, b, slopes, value, floor, np.maximum(comfort, floor), penalty * weight, wish)
        return rows, Verdict(float(lack[~self._is_axis].sum()), int(flaws))


_SIDE, _AXIS, _SAME, _BIGGER, _ALIKE = range(5)
# The safe margin: in pixels, by the smaller root and by the length. The comfortable one: by the
# smaller root, by the larger and by the length. Then the penalty.
_MARGINS = np.array(
    [
        [0.003, 0.004, 0.003, 0, 0.07, 0, 12 * _MUST],
        [0, 0, -0.012, 0, 0, _NEAR_AXIS, 4 * _SHOULD],
        [-1e-6, 0, 0, 0, 0, 0, 12 * _MUST],
        [0.002, 0.003, 0, 0, 0, 0, 12 * _MUST],
        [0.002, 0.003, 0, 0.045, 0, 0, 12 * _MUST],
    ]
)
