"""What every detector of line work looks at."""

from dataclasses import dataclass
from typing import Self

from .geometry import Raster
from .ink import Ink
from .skeleton import Arm, Node, thin, trace
from .strokes import Stroke, continuations, follow


@dataclass(frozen=True)
class Drawing:
    ink: Ink
    skeleton: Raster
    nodes: list[Node]
    onward: dict[Arm, Arm]
    strokes: list[Stroke]

    @classmethod
    def of(cls, ink: Ink, lines: Raster) -> Self:
        skeleton = thin(lines)
        nodes = trace(skeleton, ink)
        onward = continuations(nodes, ink)
        return cls(ink, skeleton, nodes, onward, follow(nodes, onward, ink))
