"""One picture's drawing, without its caption."""

from collections.abc import Sequence
from typing import NamedTuple

from ..picture import Picture
from ..scene import Element
from .marks import MAX_ARROWS, Marks, Remarks
from .markup import Box, escape
from .shapes import Shape, View, glyph_of
from .space import Space

COLUMN = 300
ASPECT = 0.74
_MARGIN = 36
# The most elements that one, two and three columns show clearly.
_CAPACITIES = 6, 20, 56
# More arrows and words than this need a second column.
_BUSY = 20


class Figure(NamedTuple):
    """`body` is markup that fills `width` by `height`, with the scene placed by `view`."""

    width: float
    height: float
    body: str
    view: View


def columns_for(picture: Picture) -> int:
    columns = 1 + sum(len(picture.elements) > most for most in _CAPACITIES)
    arrows = {each.elements for each in picture.annotations if len(each.elements) == 2}
    is_busy = len(arrows) <= MAX_ARROWS and len(arrows) + len(picture.annotations) > _BUSY
    return max(columns, 1 + is_busy)


def bounds(elements: Sequence[Element]) -> Box:
    boxes = [Box.around(each.x, each.y, each.w, each.h) for each in elements] or [Box(0, 0, 1, 1)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def fit(elements: Sequence[Element], width: float, height: float) -> View:
    """Centres elements in a frame, with a margin for their labels."""
    box = bounds(elements)
    limits = [(width - 2 * _MARGIN) / (box.width or 1), (height - 2 * _MARGIN) / (box.height or 1)]
    limits += [glyph_of(each).largest / (max(each.w, each.h) or 1) for each in elements]
    scale, (x, y) = min(limits), box.centre
    return View(scale, width / 2 - scale * x, height / 2 - scale * y)


def figure(picture: Picture, width: float) -> Figure:
    view = fit(picture.elements, width, width * ASPECT)
    # Panels of one column are all alike, and wider ones no taller than they need be.
    needed = bounds(picture.elements).height * view.scale + 3 * _MARGIN
    height = round(min(width * ASPECT, max(COLUMN * ASPECT, needed)))
    view = fit(picture.elements, width, height)
    shapes = sorted((Shape(each, view) for each in picture.elements), key=lambda each: -each.area)
    remarks = Remarks.of(picture.annotations, {each.name for each in picture.elements})
    marks = Marks(shapes, remarks, Space(width, height))
    glyphs = [
        shape.markup([under for under in shapes[:at] if under.dark and under.fills_hull])
        for at, shape in enumerate(shapes)
    ]
    return with_footnote(Figure(width, height, layers(shapes, glyphs, marks), view), remarks)


def layers(shapes: Sequence[Shape], glyphs: Sequence[str], marks: Marks) -> str:
    """Glyphs, then arrows, then names, so that nothing hides a name."""
    names = [shape.element.name for shape in shapes]
    return (
        "".join(map(_element_group, names, glyphs))
        + marks.arrows
        + "".join(_element_group(name, marks.names[name]) for name in names)
    )


def with_footnote(drawn: Figure, remarks: Remarks) -> Figure:
    """Adds a strip for what is said of no element, or of more than two."""
    note = remarks.footnote(drawn.width - 16)
    if not note.height:
        return drawn
    markup = note.markup(note.box(drawn.width / 2, drawn.height + note.height / 2 + 2))
    return drawn._replace(height=drawn.height + note.height + 10, body=drawn.body + markup)


def _element_group(name: str, body: str) -> str:
    return f'<g data-element="{escape(name)}">{body}</g>\n'
