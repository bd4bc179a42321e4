"""The paper's Figure 5: each input in thin lines, and its corrected figure in thick ones."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from rulesketch_solver.figures import Figure, Sketch, points_of
from rulesketch_solver.figures.plane import Complexes

from ..errors import InputError
from ..render import markup, palette
from ..render.text import Font

MAX_FIGURES = 1000

_WIDTH, _HEIGHT, _MARGIN, _CAPTION = 190, 150, 16, 58
_MOST_POINTS = 2000
_NAME = Font(13, palette.RELATION, bold=True)
_NONE = Font(13, palette.BROKEN, bold=True)
_NOTE = Font(11, palette.MUTED)


def check_count(count: int) -> None:
    if count > MAX_FIGURES:
        raise InputError(f"a picture holds at most {MAX_FIGURES} figures, and there are {count}")


def figures_svg(panels: Sequence[tuple[str, Sketch, Figure]], geographic: bool) -> str:
    """Each figure in a cell of its own, at its own scale, under its label."""
    check_count(len(panels))
    columns = max(1, min(len(panels), max(5, math.ceil(math.sqrt(len(panels))))))
    rows = math.ceil(len(panels) / columns)
    cells = [
        markup.moved(
            k % columns * _WIDTH, k // columns * (_HEIGHT + _CAPTION), _cell(*panel, geographic)
        )
        for k, panel in enumerate(panels)
    ]
    counts = Counter(figure.name for _, _, figure in panels)
    found = ", ".join(f"{count} {_words(name)}" for name, count in counts.items())
    title = f"Input in thin lines, corrected in thick lines: {found}"
    return markup.document(
        columns * _WIDTH, rows * (_HEIGHT + _CAPTION) + _MARGIN / 2, title, "".join(cells)
    )


def _cell(label: str, sketch: Sketch, figure: Figure, geographic: bool) -> str:
    parts, corrected = list(sketch.parts), points_of(figure.vertices)
    if geographic and (local := sketch.on_map()[1]):
        *parts, corrected = [local.project(part).conj() for part in (*parts, corrected)]
    *parts, corrected = _placed([*parts, corrected])
    thin = "".join(_line(part, closed=not sketch.inked) for part in parts if len(part))
    body = markup.path(_line(corrected, True), palette.SKY, 4) if len(corrected) else ""
    body += markup.path(thin, palette.INK, 1) if thin else ""
    if not sketch.inked and figure.name == "none":
        body += "".join(markup.dot(p.real, p.imag, 2, palette.INK) for s in parts for p in s[:16])
    return body + _caption(label, figure)


def _placed(parts: list[Complexes]) -> list[Complexes]:
    parts = [part[np.isfinite(part)] / 4 for part in parts]  # So that no difference overflows.
    points = np.concatenate(parts)
    if not len(points):
        return parts
    low = complex(points.real.min(), points.imag.min())
    extent = complex(points.real.max(), points.imag.max()) - low
    room = max(
        extent.real / (_WIDTH - 2 * _MARGIN), extent.imag / (_HEIGHT - 1.5 * _MARGIN), 1e-300
    )
    middle = complex(_WIDTH / 2, _HEIGHT / 2 + _MARGIN / 4)
    return [(part - low - extent / 2) / room + middle for part in parts]


def _line(points: Complexes, closed: bool) -> str:
    shown = points[:: math.ceil(len(points) / _MOST_POINTS)].tolist()
    return markup.polyline([(p.real, p.imag) for p in shown], closed=closed)


def _caption(label: str, figure: Figure) -> str:
    width, font = _WIDTH - _MARGIN, _NONE if figure.name == "none" else _NAME
    note = figure.reason or ""
    if len(figure.weights) > 1:
        (_, first), (runner_up, second) = list(figure.weights.items())[:2]
        note = f"{first:.0%}" + f", or {_words(runner_up)} {second:.0%}" * (second >= 0.005)
    notes = _NOTE.wrap(note, width, 2)
    lines = [*notes, _NOTE.shorten(label, width)] if label else notes
    heading = font.write(
        font.shorten(_words(figure.name), width), _WIDTH / 2, _HEIGHT + 12, "middle"
    )
    return heading + _NOTE.paragraph(lines, _WIDTH / 2, _HEIGHT + 17, "middle")


def _words(name: str) -> str:
    return name.replace("_", " ")
