"""`regularise`: arrays, lists and geometries in, classes and corrected figures out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from rulesketch_solver import figures as solver
from rulesketch_solver.figures import Batch, Figure, Options, Sketch, classify_sketches
from rulesketch_solver.figures.classes import Choice
from rulesketch_solver.figures.classify import OUTLINE_VERTICES
from rulesketch_solver.figures.plane import Floats, as_complex

from ..errors import InputError
from ..files import PathLike
from .geometries import corrected_geometry, geometry_sketch, polygon


@dataclass(frozen=True, eq=False)
class Fit:
    """For one figure, each field holds one value. For many, it holds an array of them, in order.

    Where the class is `none`, `reasons` says why, the residual is NaN and no vertex moves.
    """

    classes: Any
    """The most specific class."""
    vertices: Any
    """Corrected: (N, 2), (n, N, 2), or a list of arrays where N differs."""
    residual: Any
    """The sum of the squared distances that the vertices were moved."""
    sigma: Any = field(repr=False)
    """The noise in each coordinate, as given or as estimated."""
    reasons: Any = field(repr=False)
    residuals: dict[str, Any] = field(repr=False)
    """Of each class that competed."""
    _weigh: Callable[[], dict[str, Any]] = field(repr=False)
    _each: Callable[[], Sequence[tuple[Any, Sketch, Figure]]] = field(repr=False)
    _geographic: bool = field(default=False, repr=False)

    @cached_property
    def weights(self) -> dict[str, Any]:
        """Each competing class's share of belief. For one figure, the heaviest is first."""
        return self._weigh()

    @cached_property
    def geometries(self) -> Any:
        """As shapely geometries: of the type given, or polygons."""
        found = [_shapely(given, figure) for given, _, figure in self._each()]
        return found[0] if isinstance(self.classes, str) else _objects(found)

    def svg(self) -> str:
        """The input thin and the corrected figure thick."""
        from .picture import figures_svg

        each = self._each()
        labels = [""] if isinstance(self.classes, str) else map(str, range(len(each)))
        panels = [(label, s, figure) for label, (_, s, figure) in zip(labels, each, strict=True)]
        return figures_svg(panels, self._geographic)

    def save(self, path: PathLike) -> None:
        """Writes SVG, PNG or PDF, as the file's name says."""
        from ..render import save_svg

        save_svg(self.svg(), path)

    def _repr_svg_(self) -> str | None:
        return self.svg() if np.size(self.residual) <= 24 else None


def regularise(
    points: Any = None,
    *,
    strokes: Any = None,
    criterion: str | None = None,
    sigma: float | None = None,
    classes: Choice = None,
    geographic: bool = False,
) -> Fit:
    """Snaps rough figures to the regular shape that was meant.

    `points` is one figure's vertices (N, 2), a batch (n, N, 2), a geometry, or a list of figures
    and geometries. `strokes` is instead one figure's pen strokes, each (n, 2). If `geographic`,
    points are longitude and latitude, and `sigma` and residuals are in metres.

    >>> regularise([(0, 0), (100, 1), (101, 100), (0, 101)]).classes
    'square'
    """
    with as_input_error():
        options = Options.checked(criterion, sigma, classes)
        if (points is None) == (strokes is None):
            raise ValueError("give either points or strokes")
        if strokes is not None:
            return _one(strokes, Sketch(solver.strokes_of(strokes), True), options, geographic)
        if _is_geometry(points):
            return _one(points, _sketch(points), options, geographic)
        if isinstance(points, str | dict) or not isinstance(points, Iterable):
            raise ValueError("points must be pairs of numbers, figures or geometries")
        items = points if hasattr(points, "__len__") else list(points)
        array = _numbers(items)
        if array is not None and array.shape[1:] == (1, 2):  # A contour, as OpenCV gives it.
            array = array[:, 0]
        if array is not None and array.ndim < 3 and len(array):
            return _one(array, Sketch([solver.points_of(array)]), options, geographic)
        if array is not None and len(array) and (array.ndim > 3 or array.shape[2] != 2):
            raise ValueError(f"points must have the shape (N, 2) or (n, N, 2), not {array.shape}")
    if array is not None and not geographic and _is_batch(array):
        return _batch(array, options)
    given = list(items if array is None else array)
    if given and _is_point(given[0]):
        raise InputError("points must be pairs of numbers")
    return _many(given, options, geographic)


def define_class(name: str, constraints: Any, vertices: int | None = None) -> None:
    with as_input_error():
        solver.define_class(name, constraints, vertices)


define_class.__doc__ = solver.define_class.__doc__


@contextmanager
def as_input_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from None


def _is_geometry(item: object) -> bool:
    """A GeoSeries has the interface too, but is a sequence."""
    return hasattr(type(item), "__geo_interface__") and not hasattr(item, "__len__")


def _is_point(item: Any) -> bool:
    return isinstance(item, list | tuple) and any(np.isscalar(part) for part in item[:1])


def _numbers(items: Any) -> Floats | None:
    if isinstance(items, np.ndarray) and np.iscomplexobj(items):
        raise ValueError("points must be pairs of numbers")
    with suppress(TypeError, ValueError, OverflowError):
        return np.asarray(items, dtype=float)
    return None


def _is_batch(array: Floats) -> bool:
    if array.ndim != 3 or not 3 <= array.shape[1] < OUTLINE_VERTICES:
        return False
    return array.shape[1] <= 4 or not (array[:, 0] == array[:, -1]).all(axis=1).any()


def _sketch(item: Any) -> Sketch:
    if item is None or _is_geometry(item):
        return geometry_sketch(getattr(item, "__geo_interface__", None))
    try:
        return Sketch([solver.points_of(item)])
    except ValueError as error:
        return Sketch(problem=str(error))


def _vertices(sketch: Sketch, figure: Figure) -> Floats:
    return solver.as_xy(sketch.points) if figure.name == "none" else figure.vertices


def _one(given: Any, sketch: Sketch, options: Options, geographic: bool) -> Fit:
    (figure,) = classify_sketches([sketch], options, geographic)
    return Fit(
        figure.name,
        _vertices(sketch, figure),
        figure.residual,
        figure.sigma,
        figure.reason,
        dict(figure.residuals),
        lambda: figure.weights,
        lambda: [(given, sketch, figure)],
        geographic,
    )


def _many(given: list[Any], options: Options, geographic: bool) -> Fit:
    sketches = [_sketch(item) for item in given]
    found = list(classify_sketches(sketches, options, geographic))
    vertices = [_vertices(*pair) for pair in zip(sketches, found, strict=True)]
    names = dict.fromkeys(name for figure in found for name in figure.residuals)
    return Fit(
        _objects([figure.name for figure in found]),
        np.array(vertices) if len({len(each) for each in vertices}) == 1 else vertices,
        np.array([figure.residual for figure in found]),
        np.array([figure.sigma for figure in found]),
        _objects([figure.reason for figure in found]),
        {name: np.array([f.residuals.get(name, np.nan) for f in found]) for name in names},
        lambda: {name: np.array([f.weights.get(name, 0) for f in found]) for name in names},
        lambda: list(zip(given, sketches, found, strict=True)),
        geographic,
    )


def _batch(array: Floats, options: Options) -> Fit:
    rings = as_complex(array)
    batch = Batch.of(rings, options)

    def each() -> list[tuple[Any, Sketch, Figure]]:
        pairs = zip(rings, batch.figures(rings, options), strict=True)
        return [(None, Sketch([ring]), figure) for ring, figure in pairs]

    return Fit(
        batch.classes,
        batch.vertices,
        batch.residual,
        batch.sigma,
        batch.reasons,
        dict(zip(batch.names, batch.residuals, strict=True)),
        lambda: dict(zip(batch.names, batch.weights, strict=True)),
        each,
    )


def _objects(values: Sequence[object]) -> Any:
    return np.fromiter(values, dtype=object, count=len(values))


def _shapely(given: Any, figure: Figure) -> Any:
    from shapely.geometry import shape

    if not _is_geometry(given):
        geometry = polygon(figure)
        return geometry and shape(dict(geometry))
    if figure.name == "none":
        return given
    return shape(dict(corrected_geometry(given.__geo_interface__, figure)))
