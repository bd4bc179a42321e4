import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely

from figure_samples import BOW_TIE, ROUGH_RECTANGLE, ROUGH_SQUARE, rough, traced
from rulesketch import InputError, regularise

TRIANGLE = [(0, 0), (100, 0), (0, 55)]


def test_one_figure():
    fit = regularise(ROUGH_SQUARE)
    assert fit.classes == next(iter(fit.weights)) == "square"
    assert fit.vertices == pytest.approx(
        np.array([[0, 0.5], [100.25, 0.25], [100.5, 100.5], [0.25, 100.75]])
    )
    assert fit.residual == fit.residuals["square"] == pytest.approx(1.5)
    assert fit.geometries.area == pytest.approx(100.25**2 + 0.25**2)


@pytest.mark.parametrize("dtype", [float, np.float32, int])
def test_a_batch_keeps_its_good_rows_and_its_input(dtype):
    given = np.array([ROUGH_SQUARE, BOW_TIE, ROUGH_RECTANGLE], dtype=dtype, order="F")
    before = given.copy()
    fit = regularise(given)
    assert fit.classes.tolist() == ["square", "none", "rectangle"]
    assert fit.reasons.tolist() == [None, "the outline crosses itself", None]
    assert fit.vertices.shape == (3, 4, 2)
    assert (fit.vertices[1] == BOW_TIE).all()
    assert fit.weights["rectangle"][2] > 0.9
    assert fit.geometries[1] is None
    assert (given == before).all()


def test_an_exact_figure_is_not_moved():
    exact = np.array([(0.1, 0.1), (0.7, 0.1), (0.7, 0.3), (0.1, 0.3)])
    assert (regularise(exact).vertices == exact).all()
    assert (regularise([exact] * 3).vertices == exact).all()


@pytest.mark.parametrize("empty", [[], np.empty((0, 4, 2))])
def test_an_empty_batch(empty):
    assert len(regularise(empty).classes) == 0


def test_a_mixed_list():
    items = [ROUGH_SQUARE, TRIANGLE, shapely.Point(0, 0).buffer(5), None, [(0, 0), (1, "a")]]
    fit = regularise(iter(items))
    assert fit.classes.tolist() == ["square", "right_triangle", "circle", "none", "none"]
    assert fit.weights["square"][1] == 0


def test_geometries_keep_their_type_holes_and_heights():
    hole = [(40, 40, 7), (60, 40, 7), (50, 60, 7)]
    polygon = shapely.Polygon([(x, y, 7) for x, y in ROUGH_SQUARE], [hole])
    others = [shapely.LinearRing(TRIANGLE), shapely.LineString(traced(ROUGH_RECTANGLE))]
    fit = regularise(np.array([polygon, *others, shapely.Point(1, 2), shapely.Polygon()]))
    assert fit.classes.tolist() == ["square", "right_triangle", "rectangle", "none", "none"]
    square, _, line, point, _ = fit.geometries
    assert square.interiors[0] == polygon.interiors[0]
    assert square.exterior.coords[1] == (100.25, 0.25, 7)
    assert (line.geom_type, len(line.coords), point) == ("LineString", 5, shapely.Point(1, 2))


def test_a_polygon_with_vertices_along_its_sides():
    assert regularise(shapely.box(0, 0, 30, 10).segmentize(12)).classes == "rectangle"


def test_strokes():
    assert regularise(strokes=np.array_split(traced(ROUGH_SQUARE), 3)).classes == "square"


@pytest.mark.parametrize("west", [10, 179.999, -180.001, 359])
def test_a_square_on_the_ground_is_twice_as_wide_in_degrees_at_60_north(west):
    ring = np.array([(0, 60), (0.002, 60), (0.002, 60.001), (0, 60.001)]) + np.array([west, 0])
    if west < 180:
        ring[:, 0] = (ring[:, 0] + 180) % 360 - 180
    fit = regularise(ring, geographic=True)
    assert fit.classes == "square"
    assert fit.vertices == pytest.approx(ring, abs=2e-6)
    # A degree there is 55,800 m of longitude and 111,412 m of latitude.
    assert fit.residual == pytest.approx((111.600 - 111.412) ** 2 / 2, rel=0.05)


@pytest.mark.parametrize(
    ("points", "options", "cause"),
    [
        ("square", {}, "pairs of numbers"),
        (5, {}, "pairs of numbers"),
        ([0, 1, 2, 3], {}, "pairs of numbers"),
        ([(0, 0), (1, "a"), (1, 1)], {}, "pairs of numbers"),
        (np.zeros((4, 3)), {}, "pairs of numbers"),
        (np.zeros((2, 4, 3)), {}, "shape"),
        (None, {}, "either"),
        (None, {"strokes": 5}, "pairs of numbers"),
        (ROUGH_SQUARE, {"criterion": "aic"}, "needs sigma"),
        (ROUGH_SQUARE, {"criterion": "best"}, "no criterion"),
        (ROUGH_SQUARE, {"sigma": float("nan")}, "positive"),
        (ROUGH_SQUARE, {"classes": ["blob"]}, "no class"),
    ],
)
def test_refusals(points, options, cause):
    with pytest.raises(InputError, match=cause):
        regularise(points, **options)


def test_a_batch_needs_little_beyond_its_answer():
    figures = rough(4, 200_000)
    tracemalloc.start()
    regularise(figures)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4.5 * figures.nbytes


def test_threads():
    figures = rough(4, 200)
    with ThreadPoolExecutor(4) as pool:
        classes = [fit.classes for fit in pool.map(regularise, figures)]
    assert classes == regularise(figures).classes.tolist()


def test_the_picture_has_a_thin_and_a_thick_line():
    svg = ElementTree.fromstring(regularise(ROUGH_SQUARE)._repr_svg_())
    assert [path.get("stroke-width") for path in svg.iterfind(".//{*}path")] == ["4", "1"]


def test_arrays_need_neither_prolog_nor_shapely():
    code = f"import rulesketch, sys; rulesketch.regularise({ROUGH_SQUARE}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"janus_swi", "shapely", "scipy", "ortools"} & {*loaded}


def test_a_contour_from_opencv_is_one_figure():
    contour = np.array(ROUGH_SQUARE, np.int32).reshape(4, 1, 2)
    assert regularise(contour).classes == "square"
