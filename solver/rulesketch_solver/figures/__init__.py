"""Regular figures by model selection, after Triono and Kanatani.

>>> classify_vertices([(0, 0), (100, 1), (101, 100), (0, 101)]).name
'square'
>>> classes_including("rhombus", on_request=False)
('rhombus', 'parallelogram', 'trapezoid', 'quadrilateral')
"""

from .batch import Batch
from .classes import canonical_class, chosen_classes, class_names, classes_including, hierarchy
from .classify import classify_strokes, classify_vertices, points_of, strokes_of
from .criteria import Options
from .defining import define_class
from .errors import OptionError, UnknownClassError
from .examples import example
from .figure import Figure
from .plane import as_xy, cross, dot
from .sketches import Sketch, classify_sketches

__all__ = [
    "Batch",
    "Figure",
    "OptionError",
    "Options",
    "Sketch",
    "UnknownClassError",
    "as_xy",
    "canonical_class",
    "chosen_classes",
    "class_names",
    "classes_including",
    "classify_sketches",
    "classify_strokes",
    "classify_vertices",
    "cross",
    "define_class",
    "dot",
    "example",
    "hierarchy",
    "points_of",
    "strokes_of",
]
