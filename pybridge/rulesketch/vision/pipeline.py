"""Runs every detector on an image."""

from collections.abc import Iterator

import numpy as np

from ..scene import Scene
from .arcs import find_arcs
from .corners import find_corners
from .drawing import Drawing
from .elements import elements_of
from .ends import find_ends
from .ink import Ink, find_ink
from .junctions import find_junctions
from .lines import find_lines
from .marks import Mark
from .outlines import find_outlines
from .paper import read_sheet
from .pose import Pose
from .reading import ImageLike, image_name, open_image
from .solids import lift_solids
from .thick import find_thick, hollowed


def describe(image: ImageLike) -> Scene:
    """The scene of an image: a path, a Pillow image, or an array of grey, RGB or RGBA pixels.

    >>> pixels = np.full((60, 60), 255, np.uint8)
    >>> pixels[10:50, 20:40] = 0
    >>> sorted(element.type for element in describe(pixels).elements)
    ['ccblackthick', 'quadrilateral']
    """
    opened = open_image(image)
    pixels = np.asarray(opened)
    sheet = read_sheet(pixels)
    pose = Pose.of(sheet.strength)
    pixels, sheet = pose.apply(pixels), sheet._replace(strength=pose.apply(sheet.strength))
    marks, rest = lift_solids(pixels, sheet)
    if ink := find_ink(rest, sheet.clean):
        for mark in _line_work(ink):
            mark.points = [ink.source(point) for point in mark.points]
            mark.probes = [ink.source(point) for point in mark.probes]
            marks.append(mark)
    return Scene(elements_of(marks, pixels, sheet, pose), image_name(image), opened.size)


def _line_work(ink: Ink) -> Iterator[Mark]:
    drawing = Drawing.of(ink, hollowed(ink))
    runs = [run for stroke in drawing.strokes for run in stroke.runs]
    yield from find_outlines(drawing)
    yield from find_thick(ink)
    yield from find_lines(runs, ink)
    yield from find_arcs(runs, ink)
    yield from find_corners(drawing)
    yield from find_junctions(drawing)
    yield from find_ends(drawing)
