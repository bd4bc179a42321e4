"""What a detector reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field

# The paper's t: the side of a corner or a junction, in pen widths.
TEMPLATE_PENS = 4
TEMPLATE_KINDS = frozenset({"extremity", "corner", "junction", "upright_cross", "diagonal_cross"})


@dataclass(slots=True)
class Mark:
    """An element, before it is put back in the image's own pose and scale.

    `points` span its region. `probes` lie on its ink, and give its colour. A kind with oriented
    types has a `heading`, which chooses among them.
    """

    kind: str
    points: Sequence[complex]
    probes: Sequence[complex]
    confidence: float = 1.0
    heading: complex = 0
    shape: str | None = None
    attributes: dict[str, str] = field(default_factory=dict)
