"""Loose ends."""

from collections.abc import Iterator

from .drawing import Drawing
from .geometry import ramp
from .marks import Mark


def find_ends(drawing: Drawing) -> Iterator[Mark]:
    """A line that runs off the image has no end there."""
    ink = drawing.ink
    for node in drawing.nodes:
        if len(node.arms) == 1 and not ink.leaves_image(node.at):
            length = (len(node.arms[0].points) + node.radius) / ink.size
            if length > 0.08:
                yield Mark("extremity", [node.at], [node.at], ramp(length, 0.08, 0.17))
