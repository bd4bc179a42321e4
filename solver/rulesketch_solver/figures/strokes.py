"""From ink to a figure: choose an ellipse or a number of sides, read the noise, and classify."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from .corners import fitted_corners, segmentations
from .criteria import UNKNOWN_NOISE, Noise, Options
from .ellipses import Ellipse, classify_ellipse, fit_ellipse
from .figure import Figure
from .ink import SAMPLES, Ink, evenly
from .plane import Complexes, Floats
from .polygons import COLLINEAR, CROSSED, NOT_FINITE, TOO_FEW, classify_polygon

SHAPELESS = "the ink follows no polygon or ellipse"
OPEN = "the outline is not closed"
_HUGE = 1e300  # Beyond this, sums of coordinates overflow.

# Lengths are shares of the squeezed ink's width. Costs are in units of log(mean squared miss).
_KEPT = SAMPLES * 11 // 12  # The worst twelfth of the ink may be hooks and overshoots.
_EXACT = 0.0005
_SIDE_COST = 0.7
_ELLIPSE_COST = 4 * _SIDE_COST
_PLAIN_TURN = 0.75
_PLAIN_SIDE = 0.7
_CORNER_GAP = 0.02
_WORST_MISS = 0.05
_INKED_WITHIN = 0.1
_PLAIN_GAP = 0.1
_WIDEST_GAP = 0.15
_PINCHED = 0.15

# σ of a freehand corner, and the wander that marks a stroke as wholly freehand.
_HAND = 0.035
_HAND_WANDER = 0.004


@dataclass(frozen=True)
class Outline:
    """One reading of the ink."""

    points: Complexes
    ellipse: Ellipse | None
    misses: Floats
    """Each sample's signed distance from the outline."""
    miss: float
    cost: float


def classify_ink(strokes: Sequence[Complexes], options: Options) -> Figure:
    strokes = [stroke for stroke in strokes if len(stroke) > 1]
    if sum(map(len, strokes)) < 3:
        return Figure("none", reason=TOO_FEW)
    if not all(np.abs(stroke.view(float)).max() < _HUGE for stroke in strokes):
        return Figure("none", reason=NOT_FINITE)
    with np.errstate(all="ignore"):
        ink = Ink.of(strokes)
        if ink is None:
            return Figure("none", reason=COLLINEAR)
        outline = min(_outlines(ink), key=lambda each: each.cost, default=None)
    sides = 4 if outline is None or outline.ellipse else max(4, len(outline.points))
    if outline is None or outline.miss > _WORST_MISS * _swelling(ink) * 4 / sides:
        return Figure("none", reason=SHAPELESS)
    if _bare_share(outline.points, ink) > _WIDEST_GAP:
        return Figure("none", reason=OPEN)
    noise = _noise(outline.misses, sides)
    if outline.ellipse:
        return classify_ellipse(ink, outline.ellipse, options, noise)
    # In order round its centre, a bow tie reads as a polygon with two corners at the knot.
    if _waist(outline.points.tolist()) < _PINCHED:
        return Figure("none", reason=CROSSED)
    corners = ink.centre + ink.size * ink.unsqueezed(outline.points)
    return classify_polygon(corners.tolist(), options, noise)


def _outlines(ink: Ink) -> Iterator[Outline]:
    """The ellipse, and each polygon that has a chance against the readings before it."""
    least = math.inf
    if ellipse := fit_ellipse(ink.ring):
        misses = ellipse.distances(ink.ring)
        miss = _typical(misses)
        least = math.log(miss**2 + _EXACT**2) + _ELLIPSE_COST
        yield Outline(ellipse.outline(), ellipse, misses, miss, least)
    for misfit, starts in segmentations(ink.ring):
        # Leaving out the worst of the ink seldom gains more than a factor of ten.
        if math.log(misfit / 10 + _EXACT**2) + _SIDE_COST * len(starts) > least:
            continue
        if corners := fitted_corners(ink.ring, starts):
            polygon = _polygon(np.array(corners), ink)
            least = min(least, polygon.cost)
            yield polygon


def _polygon(corners: Complexes, ink: Ink) -> Outline:
    """A bowed side, a hook and a rounded end all fit more sides better, but make poor corners."""
    count = len(corners)
    sides = np.diff(corners, append=corners[0])
    lengths = np.abs(sides)
    offsets = ink.ring[:, None] - corners
    along = offsets / sides
    distances = np.abs(along - along.real.clip(0, 1)) * lengths
    nearest = np.arange(SAMPLES), distances.argmin(axis=1)
    misses = np.copysign(distances[nearest], along.imag[nearest])
    miss = _typical(misses)
    # A pen rounds a corner by the same length however thin the figure, and the squeeze swells that.
    allowed = _CORNER_GAP * max(1, ink.squeeze / 4)
    # Ink that stops short of a corner is on its side's line; ink that cuts the corner is off it.
    reaches = np.abs(offsets)
    gaps = np.sort(np.minimum(reaches.min(axis=0), 3 * np.abs(misses[reaches.argmin(axis=0)])))
    blunt = max(float(gaps[count // 2] + gaps[(count - 1) // 2]) / 2 - allowed, 0)
    turns = np.abs(np.angle(sides / sides[np.arange(count) - 1]))
    shallow = np.maximum(1 - turns / min(_PLAIN_TURN, 0.9 * math.tau / count), 0).sum()
    short = max(1 - lengths.min() / (_PLAIN_SIDE * lengths.mean()), 0)
    faults = 6 * shallow + 2 * short + 10 * max(_bare_share(corners, ink) - _PLAIN_GAP, 0)
    cost = math.log(miss**2 + blunt**2 / 2 + _EXACT**2) + _SIDE_COST * count
    return Outline(corners, None, misses, miss, cost + faults)


def _waist(corners: list[complex]) -> float:
    """The least distance between two corners that no side joins."""
    pairs = combinations(range(len(corners)), 2)
    apart = [abs(corners[i] - corners[j]) for i, j in pairs if 1 < j - i < len(corners) - 1]
    return min(apart, default=math.inf)


def _typical(misses: Floats) -> float:
    return math.sqrt(np.sort(misses * misses)[:_KEPT].sum() / _KEPT)


def _swelling(ink: Ink) -> float:
    """The squeeze magnifies a pen's errors across a thin figure."""
    return min(max(1, ink.squeeze / 4), 1.6)


def _bare_share(outline: Complexes, ink: Ink) -> float:
    """How much of an outline has no ink near it."""
    reach = _INKED_WITHIN * _swelling(ink)
    probes = evenly(np.append(outline, outline[0]), SAMPLES // 2)
    return float((np.abs(probes[:, None] - ink.ring).min(axis=1) > reach).mean())


def _noise(misses: Floats, sides: int) -> Noise:
    """Jitter and pixels average out along a side. Slow wander marks a hand, whose aim is worse."""
    typical = _typical(misses)
    held = misses.clip(-3 * typical, 3 * typical)
    wander = math.sqrt(max(float(held[2:] @ held[:-2]) / SAMPLES, 0))
    by_hand = min(wander * sides / 4 / _HAND_WANDER, 1)
    sigma = max(min(0.003 + typical, _HAND), _HAND * by_hand)
    # Ruled sides say nothing of how well their corners were placed.
    return Noise(sigma, max(sigma, UNKNOWN_NOISE.most), by_hand)
