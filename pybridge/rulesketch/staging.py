"""From the components that Prolog grounded, through the solver, to a scene and a picture."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from rulesketch_solver.layout import Form, Outline, lay_out
from rulesketch_solver.regions import Region

from .facts import Statement, Value
from .picture import Annotation, Picture
from .scene import Element, Scene

# Its name, type, region (as in types.pl, a list of name and arguments), shape and attributes.
type Component = tuple[str, str | None, list[Any], str | None, list[tuple[str, Value]]]
# A literal's place, counted from 1; the predicate; its arguments; its words; whether it is broken.
type Note = tuple[int, str | None, list[str], str, bool]

# An open element is a box, unless only something rounder fits.
_ROUND = tuple((math.cos(k * math.pi / 16), math.sin(k * math.pi / 16)) for k in range(32))
_FIGURE_VARIANTS = 8


def stage(
    components: Sequence[Component],
    relations: Sequence[tuple[str, int, int]],
    order: Sequence[str],
    image: str,
    assumed: Sequence[Statement],
    options: Mapping[str, Any],
) -> Scene | None:
    """The options are `seed`, `method`, and maybe `starts` and a scene to stay `near`."""
    ranks: dict[Value, int] = {name: rank for rank, name in enumerate(order)}
    places = [0, *(ranks[component[0]] for component in components)]
    components = sorted(components, key=lambda component: ranks[component[0]])
    forms = [_form(*component[2]) for component in components]
    placed = [(name, places[a], places[b]) for name, a, b in relations]
    if options["method"] == "paper":
        from rulesketch_solver.layout.paper import paper_layout

        regions = paper_layout(forms, placed)
    else:
        linked = ([ranks[term] for term in terms if term in ranks] for _, *terms in assumed)
        placed += [("linked", *pair) for ends in linked for pair in pairwise(ends)]
        near = {e.name: e.region for e in options["near"].elements} if "near" in options else {}
        anchors = [near.get(name) for name in order] if near else ()
        regions = lay_out(forms, placed, options["seed"], anchors, options.get("starts", 12))
    if regions is None:
        return None
    return Scene(tuple(map(_element, components, regions)), image, assumed=tuple(assumed))


def _form(kind: str, argument: Any = None) -> Form:
    match kind:
        case "disc":
            return Form(disc=True)
        case "fixed":
            return Form(size=(argument, argument))
        case "outline":
            return Form(outlines=(tuple(argument),))
        case "figure":
            return Form(outlines=_examples(argument))
        case "open":
            return Form(outlines=(None, None, _ROUND))
    return Form()


@cache
def _examples(name: str) -> tuple[Outline, ...]:
    from rulesketch_solver.figures import example

    variants = (example(name, variant).tolist() for variant in range(_FIGURE_VARIANTS))
    return tuple(tuple(map(tuple, points)) for points in variants)


def _element(component: Component, region: Region) -> Element:
    name, kind, _, shape, attributes = component
    if shape is not None and region.vertices is not None:
        from rulesketch_solver.figures import classify_vertices

        # The proof must rest on what the classifier sees, not on what was meant.
        shape = classify_vertices(region.vertices, classes=("default", shape)).name
        shape = None if shape == "none" else shape
    return Element(name, kind, *region[:4], region.vertices, shape, tuple(attributes))


def annotated(
    scene: Scene, caption: str, notes: Sequence[Note], aliases: Sequence[tuple[str, str]]
) -> Picture:
    names = {element.name for element in scene.elements}
    annotations: dict[Annotation, None] = {}
    for place, predicate, terms, text, broken in notes:
        elements = tuple(term for term in terms if term in names)
        if predicate is None:
            words = [term for term in terms if term not in names and term != scene.image]
            text = " ".join([text, *words])
        elif len(elements) < len(terms) or not elements:
            continue
        annotations[Annotation(place - 1, predicate, elements, str(text), broken)] = None
    if not names and not annotations:
        annotations[Annotation(0, None, (), "no element is needed")] = None
    return Picture(scene, caption, tuple(annotations), aliases=tuple(aliases))
