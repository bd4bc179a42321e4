import numpy as np
import pytest

from figure_samples import ROUGH_SQUARE, regular
from rulesketch_solver.figures import (
    classes,
    classes_including,
    classify_vertices,
    define_class,
    dot,
    hierarchy,
)


@pytest.fixture(autouse=True)
def own_classes():
    built_in = dict(classes.CLASSES)
    yield
    classes.CLASSES.clear()
    classes.CLASSES.update(built_in)
    classes.forget()


@pytest.mark.parametrize(
    "constraints", ["perpendicular(ac, bd)", lambda a, b, c, d: [dot(c - a, d - b)]]
)
def test_a_class_finds_its_place(constraints):
    define_class("orthodiagonal", constraints)
    assert hierarchy()["orthodiagonal"] == ("quadrilateral",)
    assert hierarchy()["kite"] == ("orthodiagonal",)
    assert "orthodiagonal" in classes_including("square")
    assert "orthodiagonal" not in classes_including("rectangle")
    rough = [(0, -30), (90, 1), (1, 100), (-45, 0)]
    assert classify_vertices(rough).name == "quadrilateral"
    a, b, c, d = classify_vertices(rough, classes="default,orthodiagonal").vertices
    assert (c - a) @ (d - b) == pytest.approx(0, abs=1e-4)
    assert classify_vertices(ROUGH_SQUARE, classes="default,orthodiagonal").name == "square"


@pytest.mark.parametrize("degrees", [30, -30])
def test_every_start_and_winding_is_tried(degrees):
    define_class("set_square", f"perpendicular(ab, bc), angle(ab, ac, {degrees})", 3)
    assert hierarchy()["set_square"] == ("right_triangle",)
    triangle = np.array([(0, 0), (173, 1), (174, 100)])
    for vertices in (triangle, triangle[::-1], triangle * [1, -1], triangle[[1, 2, 0]]):
        assert classify_vertices(vertices, classes="all").name == "set_square"


def test_a_class_of_six_vertices_leaves_other_polygons_alone():
    define_class("zonogon", "parallel(ab, de), parallel(bc, ef), parallel(cd, fa)", 6)
    assert classify_vertices(regular(6) * [2, 1], classes="all").name == "zonogon"
    assert classify_vertices(regular(5) * [2, 1], classes="all").name == "polygon"


def test_defining_again_replaces():
    define_class("mine", "perpendicular(ac, bd)")
    define_class("mine", "equal(ac, bd)")
    assert "mine" in classes_including("rectangle")
    assert "mine" not in classes_including("rhombus")


@pytest.mark.parametrize(
    ("name", "constraints", "cause"),
    [
        ("square", "equal(ac, bd)", "built-in"),
        ("My class", "equal(ac, bd)", "cannot name"),
        ("mine", "parallel(ab, cd)", "same class as trapezoid"),
        ("mine", "equal(ac, bd), equal(bd, ca)", "not independent"),
        ("mine", "equal(ax, bd)", "two segments of abcd"),
        ("mine", "ratio(ab, bc)", "and a number"),
        ("mine", "level(ab, bc)", "no condition"),
        ("mine", "import os", "not a list of conditions"),
        ("mine", lambda a, b, c, d: [abs(a - b) - 1], "place, turn or scale"),
        ("mine", lambda a, b, c, d: [a + c - b - d], "real values"),
        ("mine", lambda a, b: [abs(a - b)], "from 3 to 15 vertices"),
        ("mine", lambda a, b, c: [abs(a - b) ** 2 + 1], "no figure was found"),
    ],
)
def test_refusals(name, constraints, cause):
    with pytest.raises(ValueError, match=cause):
        define_class(name, constraints)


def test_the_limit_of_vertices():
    with pytest.raises(ValueError, match="from 3 to 15 vertices"):
        define_class("mine", "equal(ab, bc)", 16)
