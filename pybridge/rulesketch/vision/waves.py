"""Zigzags and coils: ink whose edges rise and fall in a regular beat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from .geometry import Raster, draw, filled, off_axis, ramp
from .ink import Ink
from .marks import Mark
from .strokes import Run


def find_waves(runs: Sequence[Run], ink: Ink, claimed: Raster) -> Iterator[Mark]:
    """Paints each wave on `claimed`, with its `Ink.percent`."""
    mask = ink.mask.copy()
    for run in runs:
        if run.straight and abs(run.chord) > 0.6 * ink.size and off_axis(run.chord) < 8:
            draw(mask, run.points, 0, 1.5 * ink.pen + 2)
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if (
            max(width, height) < min(0.4 * ink.size, 10 * ink.pen)
            or min(width, height) < 1.3 * ink.pen
        ):
            continue
        window, own = filled(contour)
        for upright in (False, True):
            lying = own.T if upright else own
            if lying.shape[1] > 0.7 * lying.shape[0] and (
                wave := _wave(
                    lying,
                    mask[window].T if upright else mask[window],
                    lying.shape[1] > 0.6 * ink.size,
                )
            ):
                kind, start, stop, confidence = wave
                low = complex(left, top + start) if upright else complex(left + start, top)
                extent = complex(width, stop - start) if upright else complex(stop - start, height)
                claimed[window] |= own * np.uint8(ink.percent(stop - start))
                probes = [complex(x, y) for x, y in contour[::3, 0].tolist()]
                yield Mark(kind, [low - 0.5 - 0.5j, low + extent - 0.5 - 0.5j], probes, confidence)
                break


def _wave(body: Raster, mask: Raster, large: bool) -> tuple[str, int, int, float] | None:
    """The kind, first and last column, and confidence of a wave that runs along the rows."""
    height = body.shape[0]
    edges = [height - body.argmax(axis=0), height - body[::-1].argmax(axis=0)]
    crests = [
        _level(_crests(edge.tolist(), max(0.08 * height, 1.5)), edge, height) for edge in edges
    ]
    if max(map(len, crests)) < 2:
        return None
    loops = len(cv2.findContours(mask & body * 255, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]) - 1
    most, fewest = sorted(crests, key=len, reverse=True)
    if len(most) < 3 and len(fewest) < 2:
        return None
    beats = sorted(b - a for a, b in pairwise(most))
    beat = beats[len(beats) // 2]
    regular = sum(0.72 < other / beat < 1.38 for other in beats)
    first, last = min(most + fewest), max(most + fewest)
    if (
        regular < 0.7 * len(beats)
        or last - first < 0.35 * body.shape[1]
        or max(len(fewest), loops) < 2
    ):
        return None
    if len(most) < 3 and (
        loops or not large or abs(most[0] - fewest[0]) < 0.3 * beat or last - first > 1.8 * beat
    ):
        return None
    if last - first < 0.55 * height:
        return None
    inner = slice(most[0], most[-1] + 1)
    upper, lower = (edge[inner] - edge[inner].min() for edge in edges)
    fullness = [float(edge.mean() / max(edge.max(), 1)) for edge in (upper, lower)]
    together = float(np.dot(upper - upper.mean(), lower - lower.mean()))
    together /= float(upper.std() * lower.std() * len(upper)) + 1e-6
    zigzag = loops < 2 and together < -0.5 and abs(fullness[0] - fullness[1]) < 0.17
    if not zigzag and (body.shape[1] < 1.2 * height or last - first < 0.75 * height):
        return None
    start, stop = max(first - beat // 3, 0), min(last + beat // 3 + 1, body.shape[1])
    return "zigzag" if zigzag else "coil", start, stop, ramp(len(most) + len(fewest), 3, 6)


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
