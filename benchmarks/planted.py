"""Tasks with a known answer: a random rule, and random scenes that meet it or just miss it.

A scene is 5 to 10 elements from a large random stock, whose relations are measured once. Labels
come from a plain nested-loop matcher, which shares nothing with the learner or the prover.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rulesketch import Facts
from rulesketch_solver.regions import Region
from rulesketch_solver.relations import BITS, RELATIONS, measure

TYPES = ("circle", "ccblackthick", "extremity", "cornerne", "cornernw", "cornerse", "cornersw")
STOCK = 700
CANVAS = 160


class Task(NamedTuple):
    elements: int
    relations: int
    scenes: int = 200
    rules: int = 1
    flipped: float = 0.0
    untyped: int = 0


TASKS = {
    "3 elements, 3 relations": Task(3, 3),
    "4 elements, 4 relations": Task(4, 4),
    "either of two rules": Task(3, 3, rules=2),
    "3 elements, 10% flipped": Task(3, 3, flipped=0.1),
    "3 elements, 2,000 scenes": Task(3, 3, scenes=2000),
}
HARDER = {
    "4 elements, 2 of any type": Task(4, 4, untyped=2),
    "5 elements, 6 relations": Task(5, 6),
    "any of three rules, 300 scenes": Task(3, 3, scenes=300, rules=3),
    "4 elements, 10% flipped": Task(4, 4, flipped=0.1),
}


class Planted(NamedTuple):
    """Each literal is (name, a) for a type, or (name, a, b) for a relation."""

    size: int
    literals: tuple[tuple, ...]

    def __str__(self) -> str:
        body = [f"has_element(A,{'BCDEFG'[v]})" for v in range(self.size)]
        for name, *variables in self.literals:
            names = ",".join("BCDEFG"[v] for v in variables)
            body.append(f"type({names},{name})" if len(variables) == 1 else f"{name}({names})")
        return f"symbol(A) :- {', '.join(body)}."


class Stock:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.types = random.choice(TYPES, STOCK)
        self.masks = measure([self._region(kind) for kind in self.types])

    def _region(self, kind: str) -> Region:
        x, y = self.random.uniform(0, CANVAS, 2)
        w, h = self.random.uniform(10, 70, 2)
        if kind == "circle":
            return Region(x, y, w, w, disc=True)
        side = 1 if kind == "extremity" else 16
        return Region(x, y, w, h) if kind == "ccblackthick" else Region(x, y, side, side)

    def rule(self, size: int, relations: int, untyped: int) -> Planted:
        """Read off elements of the stock, so that it can be met. Its variables are connected."""
        while True:
            chosen = self.random.choice(STOCK, size, replace=False)
            tree = [(int(self.random.integers(b)), b) for b in range(1, size)]
            rest = [(a, b) for b in range(size) for a in range(b) if (a, b) not in tree] or tree
            more = [rest[i] for i in self.random.integers(len(rest), size=relations - len(tree))]
            names = self.random.choice(RELATIONS, relations).tolist()
            links = [
                (name, *self.random.permutation(pair).tolist())
                for name, pair in zip(names, tree + more, strict=True)
            ]
            for _ in range(20):
                chosen = self.witness(Planted(size, tuple(links)))
                if chosen and len(set(links)) == relations:
                    types = [(str(self.types[e]), v) for v, e in enumerate(chosen)]
                    return Planted(size, (*types[: size - untyped], *links))

    def allowed(self, rule: Planted, bound: list[int], among, broken: int = -1) -> np.ndarray:
        """Those of `among` that the next variable may take, with one literal `broken`."""
        allowed = np.ones(len(among), bool)
        for place, (name, *variables) in enumerate(rule.literals):
            if max(variables) == len(bound):
                ends = tuple(among if v == len(bound) else bound[v] for v in variables)
                holds = (
                    self.types[among] == name
                    if len(ends) == 1
                    else self.masks[ends] & BITS[name] > 0
                )
                allowed &= holds != (place == broken)
        return among[allowed]

    def witness(self, rule: Planted, broken: int = -1) -> list[int] | None:
        bound: list[int] = []
        for _ in range(rule.size):
            choices = np.setdiff1d(self.allowed(rule, bound, np.arange(STOCK), broken), bound, True)
            if not len(choices):
                return None
            bound.append(int(self.random.choice(choices)))
        return bound

    def accepts(self, rule: Planted, scene: np.ndarray, bound: tuple[int, ...] = ()) -> bool:
        return len(bound) == rule.size or any(
            self.accepts(rule, scene, (*bound, e)) for e in self.allowed(rule, list(bound), scene)
        )

    def scenes(self, rules: list[Planted], positive: bool) -> Iterator[np.ndarray]:
        """Three negatives in four are built around a rule with one literal broken."""
        while True:
            rule = rules[self.random.integers(len(rules))]
            near_miss = not positive and self.random.random() < 0.75
            broken = int(self.random.integers(len(rule.literals))) if near_miss else -1
            for _ in range(10):
                core = self.witness(rule, broken) if positive or near_miss else []
                if core is None:
                    continue
                others = self.random.choice(STOCK, self.random.integers(5, 11) - len(core), False)
                scene = self.random.permutation(np.union1d(core, others).astype(int))
                if any(self.accepts(one, scene) for one in rules) == positive:
                    yield scene
                    break

    def examples(
        self, rules: list[Planted], count: int, prefix: str, flipped: float = 0.0
    ) -> tuple[list[Facts], list[bool]]:
        streams = {sign: self.scenes(rules, sign) for sign in (True, False)}
        truth = [number % 2 == 0 for number in range(count)]
        images = [self.facts(f"{prefix}{n}", next(streams[sign])) for n, sign in enumerate(truth)]
        wrong = set(self.random.choice(count, round(count * flipped), replace=False).tolist())
        return images, [sign != (number in wrong) for number, sign in enumerate(truth)]

    def facts(self, image: str, scene: np.ndarray) -> Facts:
        names = tuple(f"e{number}" for number in range(len(scene)))
        types = tuple(("type", n, str(t)) for n, t in zip(names, self.types[scene], strict=True))
        masks = self.masks[np.ix_(scene, scene)]
        return Facts(image, names, types, masks.__getitem__, (1.0,) * len(names))


def plant(task: Task, seed: int, tests: int = 1000):
    """The rules, the training examples with their labels, and test examples with true labels."""
    stock = Stock(np.random.default_rng([seed, *task[:4]]))
    rules = [stock.rule(task.elements, task.relations, task.untyped) for _ in range(task.rules)]
    train = stock.examples(rules, task.scenes, "train", task.flipped)
    return rules, train, stock.examples(rules, tests, "test")
