"""One linear program: the least change of the bodies that meets the rows."""

import numpy as np

from .bodies import Bodies
from .glop import minimise
from .rows import Rows

# Of each body's eight changes (x, y, growth and stretch, each up and then down), which of a row's
# six slopes it takes as the row's first body and as its second, and with which sign.
_SLOPES = [0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1, 4, 4, 5, 5]
_SIGNS = np.array([-1, 1, -1, 1, 1, -1, 1, -1] + [1, -1] * 4)


def move(bodies: Bodies, rows: Rows, unit: float) -> bool:
    """Every row has two slacks, so there is always an answer: at worst, the least costly miss."""
    count, height = len(bodies.forms), len(rows.value)
    changes = np.zeros((count, 8, 3))
    changes[..., 0] = [1 / unit] * 4 + [1.2, 3, 5, 5]
    changes[:, :4, 2] = np.inf
    # A box's √area is linear only while its proportions change little.
    changes[:, 4:6, 2] = bodies.resizes[:, None] * [1.5, 0.45]
    changes[:, 6:, 2] = bodies.stretches[:, None] * 0.2
    slacks = np.zeros((height, 2, 3))
    slacks[:, 0, 0], slacks[:, 0, 2] = rows.wish, rows.comfort - rows.floor
    slacks[:, 1, 0], slacks[:, 1, 2] = rows.penalty, np.inf

    places = np.empty((height, 18), dtype=np.intp)
    places[:, :8] = 8 * rows.first[:, None] + np.arange(8)
    places[:, 8:16] = 8 * rows.second[:, None] + np.arange(8)
    places[:, 16:] = 8 * count + np.arange(2 * height).reshape(-1, 2)
    coefficients = np.ones((height, 18))
    coefficients[:, :16] = rows.slopes[:, _SLOPES] * _SIGNS
    coefficients[np.abs(coefficients) < 1e-9] = 0  # GLOP can hang on a cosine of 90°.
    solution = minimise(
        changes.reshape(-1, 3).tolist() + slacks.reshape(-1, 3).tolist(),
        zip(
            places.tolist(),
            coefficients.tolist(),
            (rows.comfort - rows.value).tolist(),
            strict=True,
        ),
    )
    if solution is None:
        return False
    up, down = np.array(solution[: 8 * count]).reshape(count, 4, 2).T
    x, y, growth, stretch = up - down
    bodies.centres += x + 1j * y
    bodies.resize(bodies.half_w * (1 + growth + stretch), bodies.half_h * (1 + growth - stretch))
    return True
