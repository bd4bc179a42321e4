"""Regular figures by model selection, after Triono and Kanatani.

>>> classify_vertices([(0, 0), (100, 1), (101, 100), (0, 101)]).name
'square'
>>> classes_including("rhombus", on_request=False)
('rhombus', 'parallelogram', 'trapezoid', 'quadrilateral')
"""

from .classes import (
    canonical_class,
    chosen_classes,
    class_names,
    classes_including,
    define_class,
    hierarchy,
)
from .classify import classify_strokes, classify_vertices
from .errors import OptionError, UnknownClassError
from .examples import example
from .figure import Figure
from .plane import cross, dot

__all__ = [
    "Figure",
    "OptionError",
    "UnknownClassError",
    "canonical_class",
    "chosen_classes",
    "class_names",
    "classes_including",
    "classify_strokes",
    "classify_vertices",
    "cross",
    "define_class",
    "dot",
    "example",
    "hierarchy",
]
