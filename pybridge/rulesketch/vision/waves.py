"""Zigzags and coils: ink whose edges rise and fall in a regular beat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from .geometry import Raster, as_points, draw, filled, holes_of, off_axis, outer_contours, ramp
from .ink import NEIGHBOURS, Ink
from .marks import Mark
from .strokes import Run


def find_waves(runs: Sequence[Run], ink: Ink, claimed: Raster) -> Iterator[Mark]:
    """Paints each wave on `claimed`, with its `Ink.percent`."""
    mask = ink.mask.copy()
    for run in runs:  # Long wires would make one component of a whole circuit.
        if run.straight and abs(run.chord) > 0.6 * ink.size and off_axis(run.chord) < 8:
            draw(mask, run.points, 0, 1.5 * ink.pen + 2)
    if ink.pen < 2.2:  # Hairlines break up where they slant.
        mask = cv2.dilate(mask, NEIGHBOURS)
    shortest = min(0.4 * ink.size, 10 * ink.pen)
    for contour in outer_contours(mask):
        left, top, width, height = cv2.boundingRect(contour)
        if max(width, height) < shortest or min(width, height) < 1.3 * ink.pen:
            continue
        window, own = filled(contour)
        for axes in (0, 1), (1, 0):
            if wave := _wave(own.transpose(axes), mask[window].transpose(axes), ink):
                kind, start, stop, confidence = wave
                box = (
                    [start, complex(stop, height)]
                    if axes[1]
                    else [1j * start, complex(width, stop)]
                )
                claimed[window] |= own * np.uint8(ink.percent(stop - start))
                corner = complex(left - 0.5, top - 0.5)
                probes = as_points(contour[::8]).tolist()
                yield Mark(kind, [corner + point for point in box], probes, confidence)
                break


def _wave(body: Raster, mask: Raster, ink: Ink) -> tuple[str, int, int, float] | None:
    """The kind, first and last column, and confidence of a wave that runs along the rows."""
    height, length = body.shape
    if length <= 0.7 * height:
        return None
    edges = [height - body.argmax(axis=0), height - body[::-1].argmax(axis=0)]
    rise = max(0.08 * height, 1.5)
    crests = [_level(_crests(edge.tolist(), rise), edge, height) for edge in edges]
    most, fewest = sorted(crests, key=len, reverse=True)
    if len(most) < 3 and len(fewest) < 2:
        return None
    beats = sorted(b - a for a, b in pairwise(most))
    beat = beats[len(beats) // 2]
    first, last = min(most + fewest), max(most + fewest)
    regular = sum(0.72 < other / beat < 1.38 for other in beats) >= 0.7 * len(beats)
    if not regular or last - first < max(0.35 * length, 0.55 * height):
        return None

    loops = [cv2.boundingRect(hole)[2] for hole in holes_of(mask & body * 255)]
    if max(loops, default=0) > 1.25 * beat:
        return None
    if len(most) < 3:  # Two crests a side could as well be a cross or a letter.
        staggered = abs(most[0] - fewest[0]) >= 0.3 * beat and last - first <= 1.8 * beat
        if loops or not staggered or length < 0.6 * ink.size:
            return None
    zigzag = len(loops) < 2 and _alike(*(edge[most[0] : most[-1] + 1] for edge in edges))
    drawn_out = length >= 1.2 * height and last - first >= 0.65 * height
    one_sided = max(len(fewest), len(loops)) < 2
    if (one_sided and length < 2.5 * height) or not (zigzag or drawn_out):
        return None
    start, stop = max(first - beat // 3, 0), min(last + beat // 3 + 1, length)
    return "zigzag" if zigzag else "coil", start, stop, ramp(len(most) + len(fewest), 2, 6)


def _alike(upper: Raster, lower: Raster) -> bool:
    """A zigzag's edges are equally full, and one bulges where the other dents."""
    one, other = ((edge - edge.min()) / max(np.ptp(edge), 1) for edge in (upper, lower))
    together = np.mean((one - one.mean()) * (other - other.mean()))
    return bool(together < -0.5 * one.std() * other.std() and abs(one.mean() - other.mean()) < 0.17)


def _level(crests: list[int], edge: Raster, height: int) -> list[int]:
    """The crests that are about as high as the typical one: not the wires, nor a label."""
    tops = edge[crests].tolist()
    typical = sorted(tops)[len(tops) * 2 // 3] if tops else 0
    return [
        at for at, top in zip(crests, tops, strict=True) if abs(top - typical) < 0.15 * height + 1
    ]


def _crests(heights: list[int], rise: float) -> list[int]:
    """The places of the peaks that stand out by `rise`, from a fall on either side."""
    crests = []
    low = high = min(heights)
    first = last = 0
    rising = False
    for place, height in enumerate([*heights, low]):
        if not rising:
            low = min(low, height)
            if height >= low + rise:
                rising, high, first, last = True, height, place, place
        elif height >= high:
            high, first, last = height, place if height > high else first, place
        elif height <= high - rise:
            crests.append((first + last) // 2)
            rising, low = False, height
    return crests
