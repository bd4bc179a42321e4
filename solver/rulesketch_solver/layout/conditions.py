"""What relations ask of a layout: first to be true, and then to be plain to the eye."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ..relations import DIRECTIONS

# A name and two places among the forms. Beside the vocabulary's, there are `apart` and
# `concentric`. Three more only ask for a look: `linked` bodies lie side by side, `coupled` ones
# end to end, and `touching` ones overlap no more than they must.
type Relation = tuple[str, int, int]

COUPLING = 0.3


class Reach(NamedTuple):
    """A bound on how far B lies beyond A's edge, in the direction where that is furthest.

    That is B's near side (the gap), or its far side if it `protrudes`. With `sense` 1 it must be
    over `bound` × √area(A), which one good direction shows; with -1, under it in every direction.
    The next three make up the margin that looks right: shares of √area(A), of the smaller root,
    and of the picture's unit. `wish` is how much that margin matters.
    """

    protrudes: bool
    sense: int
    bound: float
    of_first: float
    of_smaller: float
    of_unit: float
    wish: float = 2.2


NEAR = Reach(False, -1, 0.5, 0.12, 0, 0)
FAR = Reach(False, 1, 0.5, 0.3, 0, 0.45)
MEETING = Reach(False, -1, 0, 0, 0.33, 0, 9)
CONTAINING = Reach(True, -1, 0, 0, 0.12, 0.2, 20)
STICKING_OUT = Reach(True, 1, 0, 0, 0.33, 0, 9)
TOUCHING = Reach(False, -1, 0, 0, 0.03, 0)
BARELY_MEETING = Reach(False, 1, -0.1, 0, 0.03, 0)
COUPLED = Reach(False, 1, 0, 0, 0, 0.005)
APART = Reach(False, 1, 0, 0, 0, 0.62)
JUST_APART = Reach(False, 1, 0, 0.27, 0, 0)
BARELY_APART = Reach(False, 1, 0, 0, 0.27, 0)


class Conditions:
    """The relations, each said once, sorted by the kind of row that they become.

    `reaches` are (A, B, Reach). The first `required` of them must hold; the others keep apart what
    the rule does not join.
    """

    def __init__(self, count: int, relations: Sequence[Relation]) -> None:
        self.count = count
        pairs: dict[str, dict[tuple[int, int], None]] = {name: {} for name in _NOT_DIRECTIONS}
        self.sectors: dict[tuple[int, int], int] = {}
        for name, a, b in relations:
            if name in DIRECTIONS:
                self.sectors[min(a, b), max(a, b)] = (DIRECTIONS.index(name) + 4 * (a > b)) % 8
            elif name == "smaller":
                pairs["bigger"][b, a] = None
            else:
                pairs[name][(b, a) if name in _SYMMETRIC and a > b else (a, b)] = None
        self.inside, self.superimposed = list(pairs["inside"]), list(pairs["superimposed"])
        self.near, self.far = pairs["near"], pairs["far"]
        self.bigger, self.samesize = list(pairs["bigger"]), list(pairs["samesize"])
        self.concentric = list(pairs["concentric"])
        self.linked = [(a, b) for a, b in pairs["linked"] if a != b]
        self.touching, self._coupled = pairs["touching"], pairs["coupled"]

        containers = self._containers()
        self.meeting = _among(containers, [*self.superimposed, *((a, a) for a in range(count))])
        self._close = _among(containers, list(self.near))
        self.reaches = [
            *((a, b, NEAR) for a, b in self.near if (a, b) not in self.meeting),
            *((a, b, FAR) for a, b in self.far),
            *((b, a, CONTAINING) for a, b in self.inside),
            *((*ab, TOUCHING if ab in self.touching else MEETING) for ab in self.superimposed),
            *((a, b, STICKING_OUT) for a, b in self.superimposed),
            *((b, a, STICKING_OUT) for a, b in self.superimposed),
            *(self._apart(a, b) for a, b in pairs["apart"]),
        ]
        self.required = len(self.reaches)
        self.reaches += [(a, b, BARELY_MEETING) for a, b in self.touching]
        settled = {*self.meeting, *self.far, *pairs["apart"], *self.concentric}
        self.reaches += [
            self._apart(a, b)
            for a, b in combinations(range(count), 2)
            if (a, b) not in settled and (b, a) not in settled
        ]
        self.first, self.second = (
            np.array([reach[side] for reach in self.reaches], dtype=np.intp) for side in (0, 1)
        )
        kinds: dict[Reach, int] = {}
        places = [kinds.setdefault(reach[2], len(kinds)) for reach in self.reaches]
        self.kinds = np.array(list(kinds), dtype=float).reshape(-1, len(Reach._fields))[places]

    def adoptions(self) -> list[Relation]:
        """Further `inside`s, for bodies so tied to a content that they fit best beside it."""
        uppers = {a for a, _ in self.bigger} | {outer for _, outer in self.inside}
        beside = {*self.sectors, *self.near}
        barred = {*self.meeting, *self.far, *self.samesize}
        return [
            ("inside", body, outer)
            for inner, outer in self.inside
            for body in range(self.count)
            if body not in uppers
            and {(body, inner), (inner, body)} & beside
            and not {(body, outer), (outer, body)} & barred
        ]

    def _containers(self) -> list[set[int]]:
        """For each body, itself and all that it is inside, at any depth."""
        containers = [{place} for place in range(self.count)]
        grown = bool(self.inside)
        while grown:
            before = sum(map(len, containers))
            for inner, outer in self.inside:
                containers[inner] |= containers[outer]
            grown = sum(map(len, containers)) > before
        return containers

    def _apart(self, a: int, b: int) -> tuple[int, int, Reach]:
        if (a, b) in self._coupled:
            return a, b, COUPLED
        if (a, b) not in self._close:
            return a, b, APART
        if ((a, b) in self.near) == ((b, a) in self.near):
            return a, b, BARELY_APART
        return (a, b, JUST_APART) if (a, b) in self.near else (b, a, JUST_APART)


def _among(containers: list[set[int]], pairs: list[tuple[int, int]]) -> set[tuple[int, int]]:
    """The pairs and, both ways round, those of their containers, which are at least as close."""
    found = {pair for a, b in pairs for pair in product(containers[a], containers[b])}
    return found | {(b, a) for a, b in found}


_SYMMETRIC = ("superimposed", "samesize", "apart", "concentric", "touching", "coupled")
_NOT_DIRECTIONS = (*_SYMMETRIC, "inside", "near", "far", "bigger", "linked")
