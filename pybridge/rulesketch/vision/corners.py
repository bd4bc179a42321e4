"""The four oriented corners: where a horizontal and a vertical line both stop."""

from collections.abc import Iterable, Iterator

from .geometry import close_pairs, off_axis, ramp, square, turn, unit
from .ink import Ink
from .marks import TEMPLATE_PENS, Mark
from .strokes import Run

_MOST_TILT = 18


def find_corners(runs: Iterable[Run], ink: Ink) -> Iterator[Mark]:
    shortest = min(1.5 * ink.pen + 1, 0.1 * ink.size)
    tips = [
        (tip, arm)
        for run in runs
        if run.straight and abs(run.chord) > shortest and off_axis(run.chord) < _MOST_TILT
        for tip, arm in [(run.start, run.chord), (run.end, -run.chord)]
    ]
    used: set[int] = set()
    for a, b in close_pairs(
        [tip for tip, _ in tips], min(1.5 * ink.pen + 2, max(0.1 * ink.size, 1.1 * ink.pen))
    ):
        (tip, arm), (other_tip, other_arm) = tips[a], tips[b]
        if 45 < abs(turn(arm, other_arm)) < 135 and not used & {a, b}:
            used.update((a, b))
            at = tip + arm * ((other_tip - tip) / other_arm).imag / (arm / other_arm).imag
            tilt = max(off_axis(arm), off_axis(other_arm))
            box = square(at, TEMPLATE_PENS * ink.pen)
            yield Mark(
                "corner", box, [tip], ramp(tilt, _MOST_TILT, 8), -unit(arm) - unit(other_arm)
            )
