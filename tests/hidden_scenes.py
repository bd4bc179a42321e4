"""Random scenes, and rules read off them, which therefore have a picture."""

import math
import random

from checker import RELATIONS, related

CORNERS = ["cornerne", "cornernw", "cornerse", "cornersw"]
TYPES = ["circle", "circle", "ccblackthick", "ccblackthick", "extremity", *CORNERS[:2], None]


def scene(rng: random.Random, count: int) -> list[dict]:
    side = 70 * math.sqrt(count)
    elements = []
    for place in range(count):
        kind = rng.choice(TYPES) or rng.choice(CORNERS[2:])
        w, h = rng.uniform(10, 110), rng.uniform(10, 110)
        if kind == "circle":
            h = w
        elif kind != "ccblackthick":
            w = h = 1 if kind == "extremity" else 16
        x, y = rng.uniform(0, side), rng.uniform(0, side)
        elements.append({"name": f"E{place}", "type": kind, "x": x, "y": y, "w": w, "h": h})
    return elements


def literals(rng: random.Random, count: int, relations: int, without=()) -> list[tuple]:
    """("type", name, type) for most elements, and (relation, name, name) for so many true facts."""
    elements = scene(rng, count)
    found = [("type", e["name"], e["type"]) for e in elements if rng.random() < 0.7]
    facts: dict[tuple, None] = {}
    for _ in range(min(60 * relations, 40 * count**2)):
        a, b = rng.sample(elements, 2)
        if rng.random() < 0.5:  # Neighbours, or a large scene would give little but `far`.
            others = rng.sample([e for e in elements if e is not a], min(12, count - 1))
            b = min(others, key=lambda e: math.dist((e["x"], e["y"]), (a["x"], a["y"])))
        true = [name for name in RELATIONS if name not in without and related(name, a, b)]
        facts[rng.choice(true), a["name"], b["name"]] = None
        if len(facts) == relations:
            break
    return found + list(facts)


def clause(body: list[tuple], count: int) -> str:
    listed = [f"has_element(A,E{place})" for place in range(count)]
    return f"symbol(A) :- {', '.join(listed + [text(literal) for literal in body])}."


def text(literal: tuple) -> str:
    return f"{literal[0]}({literal[1]},{literal[2]})"


def rules(seed, how_many: float, count: int, relations: int, without=()):
    """So many pairs of literals and their clause, each over `count` elements."""
    for number in range(max(1, round(how_many))):
        body = literals(
            random.Random(f"{seed} {number} {count} {relations}"), count, relations, without
        )
        yield body, clause(body, count)
