"""Bars side by side: the equal plates of a capacitor, and the taper of an earth or a cell."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .drawing import Drawing
from .geometry import Points, bounds, close_pairs, groups, off_axis, ramp, square
from .ink import Ink
from .marks import Mark
from .strokes import Stroke

# The shorter of two equal bars, as a share of the longer.
_EQUAL = 0.84


class Bar(NamedTuple):
    points: Points
    centre: complex
    length: float
    along: complex
    bowed: bool


def find_bars(drawing: Drawing) -> Iterator[Mark]:
    ink = drawing.ink
    bars = [bar for stroke in drawing.strokes if (bar := _bar(stroke, drawing))]
    near = close_pairs([bar.centre for bar in bars], 0.6 * ink.size)
    for group in groups(len(bars), [(a, b) for a, b in near if _facing(bars[a], bars[b], ink)]):
        stack = [bars[place] for place in group]
        lengths = sorted(bar.length for bar in stack)
        if len(stack) < 2 or lengths[-1] < 0.35 * ink.size:
            continue
        ratio = lengths[0] / lengths[-1]
        if len(stack) == 2 if ratio >= _EQUAL else not any(bar.bowed for bar in stack):
            points = np.concatenate([bar.points for bar in stack]).tolist()
            box = [corner for at in bounds(points) for corner in square(at, ink.pen)]
            confidence = ramp(abs(ratio - _EQUAL), -0.03, 0.08)
            yield Mark(
                "plates" if ratio >= _EQUAL else "taper", bounds(box), points[::8], confidence
            )


def _bar(stroke: Stroke, drawing: Drawing) -> Bar | None:
    """A level or upright stroke, perhaps bowed, loose at both ends and met only in its middle."""
    if not stroke.tips or any(len(tip.arms) > 1 for tip in stroke.tips):
        return None
    first, last = stroke.tips
    chord, centre = last.at - first.at, (first.at + last.at) / 2
    if abs(chord) < 2 or off_axis(chord) > 12 + 100 / abs(chord):
        return None
    local = (stroke.points - centre) / chord
    bow = float(np.abs(local.imag).max())
    if bow > 0.3 or np.abs(local.real).max() > 0.55:
        return None
    if any(abs(((at - centre) / chord).real) > 0.17 for at in _forks(stroke, drawing)):
        return None
    along = 1 if abs(chord.real) > abs(chord.imag) else 1j
    bowed = bow > 0.04 + 0.5 * drawing.ink.pen / abs(chord)
    return Bar(stroke.points, centre, abs(chord) + first.radius + last.radius, along, bowed)


def _forks(stroke: Stroke, drawing: Drawing) -> Iterator[complex]:
    arm = stroke.tips[0].arms[0]
    while arm.back in drawing.onward:
        yield arm.back.node.at
        arm = drawing.onward[arm.back]


def _facing(one: Bar, other: Bar, ink: Ink) -> bool:
    step, longer = (other.centre - one.centre) / one.along, max(one.length, other.length)
    return (
        one.along == other.along
        and abs(step.real) < 0.12 * longer
        and ink.pen < abs(step.imag) < 0.7 * longer
    )
