"""From ink to a figure: put it in order round its centre, then find corners or an ellipse."""

import math
from collections.abc import Sequence

import numpy as np

from .corners import fitted_corners, segmentations
from .criteria import Noise, Options
from .ellipses import classify_ellipse, fit_ellipse
from .figure import Figure
from .plane import Complexes
from .polygons import COLLINEAR, NOT_FINITE, classify_polygon

_SAMPLES = 64


def classify_ink(strokes: Sequence[Complexes], options: Options) -> Figure:
    points = np.concatenate(strokes)
    if not np.isfinite(points).all():
        return Figure("none", reason=NOT_FINITE)
    if len(strokes) == 1:
        points = np.append(points, points[0])
    centre = complex(points.mean())
    size = 2 * float(np.abs(points - centre).mean()) + 1e-300
    points = (points - centre) / size
    steps = np.abs(np.diff(points))
    steps[np.cumsum([len(s) for s in strokes[:-1]], dtype=int) - 1] = 0
    along = np.concatenate([[0], steps.cumsum()])
    ring = np.interp((np.arange(_SAMPLES) + 0.5) * along[-1] / _SAMPLES, along, points)
    if abs((ring * ring).mean()) >= 0.99999 * (np.abs(ring) ** 2).mean():
        return Figure("none", reason=COLLINEAR)
    ring = ring[np.angle(ring - ring.mean()).argsort()]
    ring = np.roll(ring, -int(np.abs(ring - ring.mean()).argmax()))
    ellipse = fit_ellipse(ring)
    curved = np.square(ellipse.distances(ring)).mean() if ellipse else math.inf
    misfit, starts = min(segmentations(ring), key=lambda s: (s[0] + 3e-5) * 2.2 ** len(s[1]))
    wobble = math.sqrt(min(misfit, curved))
    noise = Noise(0.003 + 3 * wobble, 0.003 + 3 * wobble)
    if wobble > 0.05:
        return Figure("none", reason="the ink follows no polygon or ellipse")
    if ellipse and (curved + 3e-5) * 2.2**4 < (misfit + 3e-5) * 2.2 ** len(starts):
        return classify_ellipse(ring, ellipse, 8, options, noise, centre, size)
    corners = fitted_corners(ring, starts)
    if corners is None:
        return Figure("none", reason="the ink follows no polygon or ellipse")
    return classify_polygon([centre + size * c for c in corners], options, noise)
