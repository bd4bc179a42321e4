"""Writing: a crowd of short strokes, which is one element and not dozens."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from .geometry import Raster, as_contour, close_pairs, draw, groups, hull, ramp
from .ink import Ink
from .marks import Mark
from .strokes import Run

_FEWEST = 13


def find_writing(runs: Sequence[Run], ink: Ink, claimed: Raster) -> Iterator[Mark]:
    """Paints each piece of writing on `claimed`."""
    short = [run for run in runs if abs(run.chord) < 0.16 * ink.size]
    if len(short) < _FEWEST:
        return
    middles = [(run.start + run.end) / 2 for run in short]
    for group in groups(len(short), close_pairs(middles, 0.17 * ink.size)):
        if len(group) >= _FEWEST:
            points = np.concatenate([short[place].points for place in group])
            left, top, width, height = cv2.boundingRect(as_contour(points))
            outline = hull(points)
            cv2.fillConvexPoly(claimed, as_contour(outline).astype(np.int32), 255)
            draw(claimed, outline, 255, ink.pen + 2, closed=True)
            margin = ink.pen / 2 * (1 + 1j)
            box = [
                complex(left, top) - margin,
                complex(left + width - 1, top + height - 1) + margin,
            ]
            probes = points[:: len(points) // 12 + 1].tolist()
            yield Mark("writing", box, probes, ramp(len(group), _FEWEST, 2 * _FEWEST))
