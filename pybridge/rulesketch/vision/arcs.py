"""Arcs, by the way they bulge."""

from collections.abc import Iterable, Iterator

import numpy as np

from .geometry import hull, ramp
from .ink import Ink
from .marks import Mark
from .strokes import Run


def find_arcs(runs: Iterable[Run], ink: Ink) -> Iterator[Mark]:
    for run in runs:
        length = len(run.points) / ink.size
        if run.straight or length < 0.2 or not run.chord:
            continue
        offsets = ((run.points - run.start) / run.chord).imag
        bow = float(offsets.mean())
        if abs(bow) < 0.035:
            continue
        spine = np.concatenate([run.points[:: max(len(run.points) // 6, 1)], run.points[-1:]])
        inked = (spine[:, None] + np.array([1, 1j, -1, -1j]) * ink.pen / 2).astype(np.complex64)
        confidence = min(ramp(length, 0.2, 0.35), ramp(abs(bow), 0.025, 0.08))
        yield Mark("arc", hull(inked).tolist(), spine.tolist(), confidence, 1j * bow * run.chord)
