"""The Python half of `prolog/rulesketch/shapes.pl`. A pair crosses to Prolog as `A-B`."""

from collections.abc import Callable
from typing import Any

from rulesketch_solver.figures import (
    Figure,
    OptionError,
    UnknownClassError,
    canonical_class,
    classes_including,
    classify_strokes,
    classify_vertices,
)

from .geometries import listed

_DETAILS: dict[str, Callable[[Figure], object]] = {
    "residual": lambda figure: figure.residual,
    "weights": lambda figure: list(figure.weights.items()),
    "residuals": lambda figure: [(name, figure.residuals[name]) for name in figure.weights],
    "reason": lambda figure: figure.reason or "none",
}


def answer(
    question: str, form: str, data: Any, asked: str | None, settings: list[tuple[str, Any]]
) -> tuple[str, object]:
    # As in library(option), the first of a repeated option counts.
    options: dict[str, Any] = {
        name: value for name, value in reversed(settings) if name not in _DETAILS
    }
    try:
        if asked is not None and asked != "none":
            options.setdefault("classes", ("default", classes_including(asked)[0]))
        figure = (classify_strokes if form == "strokes" else classify_vertices)(data, **options)
    except UnknownClassError as error:
        return "unknown_class", error.name
    except OptionError as error:
        return "refused", error.option
    details = [_DETAILS[name](figure) for name, _ in settings if name in _DETAILS]
    return "answer", (_found(question, figure, asked), details)


def define(name: str, vertices: int, conditions: list[list[str | float]]) -> None:
    from .fit import define_class

    define_class(name, conditions, vertices)


def _found(question: str, figure: Figure, asked: str | None) -> object:
    if question == "specific":
        return asked if asked and canonical_class(asked) == figure.name else figure.name
    including = () if figure.name == "none" else classes_including(figure.name)
    names = [name for name in including if name in figure.residuals]
    if asked is not None:
        names = [asked] if canonical_class(asked) in including else []
    if question == "including":
        return names
    return [(name, _corrected(figure, name)) for name in names]


def _corrected(figure: Figure, name: str) -> list[tuple[float, ...]]:
    """A wider class that did not compete has the figure's own correction among its members."""
    usual = canonical_class(name)
    return [tuple(point) for point in listed(figure, usual if usual in figure.residuals else None)]
