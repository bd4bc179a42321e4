"""Figures from and to GeoJSON geometries. Shapely's and WKT's go through the same form."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from rulesketch_solver.figures import Figure, Sketch, points_of
from rulesketch_solver.figures.classify import OUTLINE_VERTICES
from rulesketch_solver.figures.ellipses import OUTLINE
from rulesketch_solver.figures.plane import Complexes

type Geometry = Mapping[str, Any]

# EPSG keeps the codes from 4000 to 4999 for longitude and latitude.
_DEGREES = re.compile(r"CRS:?(84|83|27)|(EPSG|SRID)\D+(?:0/)?4\d{3}\b", re.IGNORECASE)


def names_degrees(system: str) -> bool:
    """Whether the name of a coordinate system is that of one in longitude and latitude."""
    return bool(_DEGREES.search(system))


def positions(given: Any) -> Complexes:
    """From [x, y], {"x", "y"} or [x, y, …] with a height, a time or a pressure."""
    if not isinstance(given, list | tuple):
        raise ValueError("points must be a list of pairs of numbers")
    return points_of(given if are_pairs(given) else [_position(point) for point in given])


def are_pairs(points: Any) -> bool:
    """Whether a list's points hold nothing but their x and y."""
    return all(isinstance(point, list) and len(point) == 2 for point in points)


def _position(point: Any) -> Any:
    if isinstance(point, dict) and "x" in point and "y" in point:
        return point["x"], point["y"]
    return point[:2] if isinstance(point, list | tuple) and len(point) <= 4 else None


def listed(figure: Figure, name: str | None = None) -> list[list[float]]:
    """The corrected vertices, to 12 digits of the figure's extent: 0.5, not 0.4999999999999929."""
    name = name or figure.name
    points: list[list[float]] = figure.corrected(name).tolist() if figure.residuals else []
    if not figure.residuals.get(name):
        return points
    extent = math.dist(points[0], points[len(points) // 2])
    scale = 10.0 ** (12 - math.ceil(math.log10(min(max(extent, 1e-290), 1e300))))
    # Four times as fast as round(x, digits).
    return [[(x * scale + 0.5) // 1 / scale, (y * scale + 0.5) // 1 / scale] for x, y in points]


def geometry_sketch(geometry: Any) -> Sketch:
    """A polygon's outer ring gives vertices, and lines give strokes."""
    if not isinstance(geometry, Mapping):
        return Sketch(problem="there is no geometry")
    try:
        match geometry.get("type"), geometry.get("coordinates"):
            case ("Polygon", [ring, *_]) | ("MultiPolygon", [[ring, *_]]) | ("LinearRing", ring):
                return Sketch.of_ring(positions(ring))
            case "LineString", line:
                points = positions(line)
                if 3 < len(points) <= OUTLINE_VERTICES and points[0] == points[-1]:
                    return Sketch.of_ring(points)
                return Sketch([points], inked=True)
            case "MultiLineString", [*lines]:
                return Sketch([positions(line) for line in lines], inked=True)
            case "MultiPolygon", [_, _, *_]:
                return Sketch(problem="a MultiPolygon of several parts is not one figure")
            case (("Polygon" | "MultiPolygon"), _):
                return Sketch(problem="the polygon has no ring")
            case kind, _:
                return Sketch(problem=f"a {str(kind)[:30]} is not a figure")
    except ValueError as error:
        return Sketch(problem=str(error))


def corrected_geometry(geometry: Geometry, figure: Figure) -> Geometry:
    """Of the same type, with its holes and heights. Strokes become one closed line."""
    if figure.name == "none" or len(figure.vertices) > len(OUTLINE):
        return geometry  # Only a polygon that was left as it is has so many vertices.
    kind, old = geometry["type"], geometry["coordinates"]
    new: Any
    if kind == "Polygon":
        new = [_ring(old[0], figure), *old[1:]]
    elif kind == "MultiPolygon":
        new = [[_ring(old[0][0], figure), *old[0][1:]]]
    elif kind == "MultiLineString":
        new = [_ring([point for line in old for point in line], figure)]
    else:
        new = _ring(old, figure)
    return {**geometry, "coordinates": new}


def _ring(old: Any, figure: Figure) -> list[list[float]]:
    ring = listed(figure)
    if any(len(point) > 2 for point in old) and not any(isinstance(p, dict) for p in old):
        given = positions(old)
        nearest = [np.abs(given - point).argmin() for point in points_of(ring)]
        ring = [[*point, *old[k][2:]] for point, k in zip(ring, nearest, strict=True)]
    return [*ring, ring[0]]


def polygon(figure: Figure) -> Geometry | None:
    ring = listed(figure)
    return {"type": "Polygon", "coordinates": [[*ring, ring[0]]]} if ring else None
