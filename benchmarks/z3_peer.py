"""A rule as linear arithmetic for z3: the peer of the drawing benchmark."""

import math
from typing import NamedTuple

import z3

DIRECTIONS = ["e", "ne", "n", "nw", "w", "sw", "s", "se"]


class Body(NamedTuple):
    kind: str | None
    x: z3.ArithRef
    y: z3.ArithRef
    w: z3.ArithRef
    h: z3.ArithRef

    def reach(self, u):
        if self.kind == "circle":
            return self.w / 2
        return self.w * (abs(u[0]) / 2) + self.h * (abs(u[1]) / 2)

    def root(self):
        """Of the area. For a box it is at most 1% too large, within the proportions allowed."""
        return 0.8862 * self.w if self.kind == "circle" else (self.w + self.h) / 2


def encoded(literals, count):
    """A solver that holds the rule, and the bodies. Gaps are bounded in 16 directions."""
    kinds = {name: kind for relation, name, kind in literals if relation == "type"}
    names = [f"E{place}" for place in range(count)]
    bodies = {n: Body(kinds.get(n), *z3.Reals(f"x{n} y{n} w{n} h{n}")) for n in names}
    solver = z3.SolverFor("QF_LRA")
    solver.set(timeout=20_000)
    for kind, _, _, w, h in bodies.values():
        side = 1 if kind == "extremity" else 16 if "corner" in str(kind) else None
        if side or kind == "circle":
            solver.add(w == h, w == side if side else w >= 0.1)
        else:
            solver.add(w >= 0.1, 3 * w <= 4 * h, 3 * h <= 4 * w)
    for name, a, b in literals:
        if name != "type":
            solver.add(_holds(name, bodies[a], bodies[b]))
    return solver, bodies


def elements(model, bodies):
    return [
        {"name": name, "type": body.kind}
        | {key: float(model.eval(getattr(body, key), True).as_fraction()) for key in "xywh"}
        for name, body in bodies.items()
    ]


def _unit(degrees):
    return round(math.cos(math.radians(degrees)), 4), -round(math.sin(math.radians(degrees)), 4)


_COMPASS = [_unit(22.5 * step) for step in range(16)]


def _holds(name, a, b):
    dx, dy, root_a, root_b = b.x - a.x, b.y - a.y, a.root(), b.root()
    margin = 0.05 * root_a

    def beyond(first, second):
        """How far B lies from A in each direction, with so many of each one's reaches added."""
        return [u[0] * dx + u[1] * dy + first * a.reach(u) + second * b.reach(u) for u in _COMPASS]

    match name:
        case "inside":
            return z3.And([out <= -margin for out in beyond(1, -1)])
        case "superimposed":
            return z3.And(
                *(gap <= -margin for gap in beyond(-1, -1)),
                z3.Or([out > 0 for out in beyond(1, -1)]),
                z3.Or([out > 0 for out in beyond(-1, 1)]),
            )
        case "near":
            return z3.And([gap <= 0.4 * root_a for gap in beyond(-1, -1)])
        case "far":
            return z3.Or([gap >= 0.51 * root_a for gap in beyond(-1, -1)])
        case "bigger":
            return root_a >= 1.07 * root_b
        case "smaller":
            return root_b >= 1.07 * root_a
        case "samesize":
            return z3.And(root_a <= 1.03 * root_b, root_b <= 1.03 * root_a)
    edges = [_unit(45 * DIRECTIONS.index(name) + turn) for turn in (68, -68)]
    return z3.And([u[0] * dx + u[1] * dy > 0 for u in edges])
