"""Runs every detector on an image."""

import cv2
import numpy as np

from ..scene import Scene
from .arcs import find_arcs
from .arrows import find_arrows
from .attributes import add_attributes, middle_of
from .corners import find_corners
from .drawing import Drawing
from .elements import elements_of
from .ends import find_ends
from .geometry import Raster
from .ink import Ink, above, find_ink, sample
from .junctions import find_junctions
from .lines import find_lines
from .marks import Mark
from .outlines import find_outlines
from .paper import read_sheet
from .pose import Pose
from .reading import ImageLike, image_name, open_image
from .ruling import without_ruling
from .solids import lift_solids
from .strokes import Run
from .thick import find_thick, hollowed
from .waves import find_waves
from .writing import find_writing

# A figure of up to this share of a symbol may be the loop of a letter.
_LETTER_PERCENT = 20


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
    if ink := find_ink(without_ruling(rest), sheet.clean):
        for mark in _line_work(ink):
            mark.points = [ink.source(point) for point in mark.points]
            mark.probes = [ink.source(point) for point in mark.probes]
            marks.append(mark)
    return Scene(elements_of(marks, pixels, sheet, pose), image_name(image), opened.size)


def _line_work(ink: Ink) -> list[Mark]:
    """Wholes come first, and hide the pieces that they are made of."""
    drawing = Drawing.of(ink, hollowed(ink))
    runs = drawing.runs
    wholes, outlined, curved = np.zeros((3, *ink.mask.shape), np.uint8)
    marks = list(find_waves(runs, ink, wholes))
    figures = list(find_outlines(drawing, outlined, curved))
    marks += find_writing(_clear_of(runs, wholes | above(outlined, _LETTER_PERCENT)), ink, wholes)
    thick = list(find_thick(ink))
    blots = [mark for mark in figures if mark.kind == "triangle"]
    blots += [mark for mark in thick if mark.kind == "ccblackthick"]
    arrows = find_arrows(_clear_of(runs, wholes | outlined), blots, ink)
    runs = _clear_of(runs, wholes | curved)
    pieces = [
        *figures,
        *thick,
        *arrows,
        *find_corners(runs, ink),
        *find_junctions(drawing),
        *find_ends(drawing),
    ]
    marks += [*find_lines(runs, ink), *find_arcs(runs, ink)]
    marks += [
        mark for mark in pieces if not sample(wholes, np.array(mark.probes, np.complex64)).all()
    ]
    middle = middle_of(drawing.runs)
    for mark in marks:
        add_attributes(mark, middle, ink)
    return marks


def _clear_of(runs: list[Run], claimed: Raster) -> list[Run]:
    if not cv2.countNonZero(claimed):
        return runs
    return [
        run for run in runs if np.count_nonzero(sample(claimed, run.points)) < 0.7 * len(run.points)
    ]
