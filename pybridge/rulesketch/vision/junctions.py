"""Where one line meets another, and where two cross."""

from collections.abc import Iterator

from .drawing import Drawing
from .geometry import ramp, square, unit
from .marks import TEMPLATE_PENS, Mark


def find_junctions(drawing: Drawing) -> Iterator[Mark]:
    ink = drawing.ink
    for node in drawing.nodes:
        if len(node.arms) < 3:
            continue
        # A stub that runs off the image is as sure as a long arm.
        lengths = [
            ink.size if ink.leaves_image(arm.back.node.at) else len(arm.points) for arm in node.arms
        ]
        confidence = ramp(sorted(lengths)[-3] / ink.size, 0.05, 0.13)
        kind = "junction"
        if len(node.arms) == 4:
            # Fourth powers agree for arms at right angles, whichever way each runs.
            mean = sum(unit(arm.direction(ink.pen)) ** 4 for arm in node.arms) / 4
            if abs(mean) > 0.45 or all(arm in drawing.onward for arm in node.arms):
                kind = "upright_cross" if mean.real > 0.15 else "diagonal_cross"
        probes = [node.at, *(complex(arm.points[len(arm.points) * 2 // 3]) for arm in node.arms)]
        yield Mark(kind, square(node.at, TEMPLATE_PENS * ink.pen), probes, confidence)
