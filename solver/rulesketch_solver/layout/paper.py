"""The single linear program of Lamiroy and Ropers, section 3.2, as a baseline.

It is unbounded as printed, so the image is capped here, and each component has a least size.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..regions import Region
from ..relations import DIRECTIONS
from .bodies import Bodies, Form
from .conditions import Relation
from .glop import minimise

_CANVAS = 400
_LEAST_SIZE = 10
_STRICT = 1

# Coefficients by variable, and the least that their sum may be.
type _Row = tuple[dict[int, float], float]


def paper_layout(forms: Sequence[Form], relations: Sequence[Relation]) -> list[Region] | None:
    """Each component has the variables x, y, w and h, and the image has the last four."""
    if not forms:
        return []
    bodies = Bodies(forms, [form.outlines[0] for form in forms])
    image = len(forms)
    variables: list[tuple[float, float, float]] = []
    rows: list[_Row] = []
    for place, form in enumerate(forms):
        sizes = [(1, s, s) for s in form.size] if form.size else [(1, _LEAST_SIZE, _CANVAS)] * 2
        variables += [(-1, 0, _CANVAS), (-1, 0, _CANVAS), *sizes]
        rows += _within(place, image, -0.5, 0.5, 0)
        if not bodies.is_box[place]:
            width, aspect = 4 * place + 2, bodies.aspects[place]
            rows += [({width: sign, width + 1: -sign * aspect}, 0) for sign in (1, -1)]
    variables += [(image, 0, _CANVAS)] * 2 + [(1, 0, _CANVAS)] * 2
    rows += [row for name, a, b in relations if a != b for row in _relation_rows(name, a, b)]
    solution = minimise(variables, ((list(row), list(row.values()), low) for row, low in rows))
    if solution is None:
        return None
    x, y, w, h = np.array(solution[: 4 * image]).reshape(-1, 4).T
    bodies.centres = x + 1j * y
    bodies.resize(w / 2, h / 2)
    return bodies.regions(shifted=True)


def _relation_rows(name: str, a: int, b: int) -> Iterator[_Row]:
    """`far` has none: the paper leaves it to the objective."""
    if name in DIRECTIONS:
        for edge in (-1, 1):
            inward = math.radians(45 * DIRECTIONS.index(name) + edge * 67.5)
            across, down = math.cos(inward), -math.sin(inward)
            yield {4 * b: across, 4 * a: -across, 4 * b + 1: down, 4 * a + 1: -down}, 0
    elif name in ("bigger", "smaller", "samesize"):
        for sign in {"bigger": [1], "smaller": [-1], "samesize": [1, -1]}[name]:
            for size in (2, 3):
                yield {4 * a + size: sign, 4 * b + size: -sign}, 0
    elif name == "inside":
        yield from _within(a, b, -0.5, 0.5, _STRICT)
    elif name in ("superimposed", "near"):
        yield from _within(a, b, 1 if name == "near" else 0.5, 0.5, 0)


def _within(a: int, b: int, of_a: float, of_b: float, margin: float) -> Iterator[_Row]:
    """On each axis, the centres are no further apart than these shares of the two sizes."""
    for axis in (0, 1):
        for sign in (1, -1):
            sizes = {4 * a + 2 + axis: of_a, 4 * b + 2 + axis: of_b}
            yield {4 * a + axis: sign, 4 * b + axis: -sign, **sizes}, margin
