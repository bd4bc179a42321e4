"""Where a pattern matches: its bindings in all examples at once, by a join for each variable."""

from typing import NamedTuple

import numpy as np

from .pattern import ANYWHERE, Absence, Pattern
from .table import Flags, Floats, Ints, Table, ranges, run_starts, starts_of

# A pattern with more partial bindings than this says little, and would be slow in Prolog too.
_BINDINGS = 150_000
_BINDINGS_A_PAIR = 1


class Bindings(NamedTuple):
    """A row for each way to bind the variables, in the order of the examples."""

    examples: Ints
    poses: Ints
    elements: tuple[Ints, ...]

    def rows(self, which: Ints | Flags) -> "Bindings":
        columns = tuple(column[which] for column in self.elements)
        return Bindings(self.examples[which], self.poses[which], columns)


class Matcher:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._limit = _BINDINGS + _BINDINGS_A_PAIR * len(table.pairs)
        self._posed_marks = np.array(table.language.posed_marks)
        self._lacking: dict[Absence, Flags] = {}

    def bindings(self, pattern: Pattern, among: Flags) -> Bindings | None:
        """Those in the examples `among`, or None if there are too many to list."""
        table, poses = self.table, pattern.poses
        views = np.tile(among, (poses, 1))
        allowed = np.tile(among[table.owners], (pattern.size, poses, 1))
        for variable, mark in pattern.marks:
            allowed[variable] &= table.marks[self._posed_marks[:poses, mark]]
        for absence in pattern.absences:
            target = views if absence.anchor == ANYWHERE else allowed[absence.anchor]
            for pose in range(poses):
                target[pose] &= self._lacks(absence, pose)

        candidates = []
        for flags in allowed:
            places = np.flatnonzero(flags)
            in_pose, elements = np.divmod(places, max(len(table.owners), 1))
            counts = np.bincount(in_pose * len(table) + table.owners[elements], None, views.size)
            views &= counts.reshape(views.shape) > 0
            candidates.append((elements, starts_of(counts), counts))

        needs = np.zeros((pattern.size, pattern.size), np.uint64)
        for a, b, link in pattern.links:
            needs[a, b] |= np.uint64(1 << link)
            needs[b, a] |= np.uint64(1 << table.language.converse[link])
        pairs = table.posed_pairs if poses > 1 else table.pairs

        examples, in_pose = np.nonzero(views.T)
        view = in_pose * len(table) + examples
        bound: dict[int, Ints] = {}
        for variable in _join_order(needs.tolist(), [len(some[0]) for some in candidates]):
            elements, starts, counts = candidates[variable]
            counts = counts[view]
            if counts.sum() > self._limit:
                return None
            new = elements[ranges(starts[view], counts)]
            rows = np.repeat(np.arange(len(view)), counts)
            for other, column in bound.items():
                if need := needs[other, variable]:
                    row_starts = table.rows[column] + view // len(table) * len(table.pairs)
                    kept = np.flatnonzero(pairs[row_starts[rows] + new] & need == need)
                    rows, new = rows[kept], new[kept]
            view = view[rows]
            bound = {other: column[rows] for other, column in bound.items()} | {variable: new}
        in_pose, examples = np.divmod(view, len(table))
        return Bindings(examples, in_pose, tuple(bound[v] for v in range(pattern.size)))

    def support(self, bindings: Bindings) -> Floats:
        """For each example, the least confidence within its best binding; 0 if it has none."""
        support = np.zeros(len(self.table))
        weakest = np.ones(len(bindings.examples))
        for column in bindings.elements:
            np.minimum(weakest, self.table.confidences[column], out=weakest)
        starts = run_starts(bindings.examples)
        support[bindings.examples[starts]] = np.maximum.reduceat(weakest, starts)
        return support

    def _lacks(self, absence: Absence, pose: int) -> Flags:
        """Of each example, or of each element if the absence has an anchor."""
        language = self.table.language
        upright = Absence(
            min(absence.anchor, 0),
            language.posed_links[pose][absence.link],
            tuple(language.posed_marks[pose][mark] for mark in absence.marks),
        )
        if upright not in self._lacking:
            self._lacking[upright] = self._upright_lacks(upright)
        return self._lacking[upright]

    def _upright_lacks(self, absence: Absence) -> Flags:
        table = self.table
        present = np.flatnonzero(table.marks[list(absence.marks)].all(axis=0))
        owners = table.owners[present]
        if absence.anchor == ANYWHERE:
            return np.equal(np.bincount(owners, None, len(table)), 0)
        anchors = ranges(table.starts[owners], table.sizes[owners])
        links = table.pairs[table.rows[anchors] + np.repeat(present, table.sizes[owners])]
        lacks = np.ones(len(table.owners), bool)
        lacks[anchors[links & np.uint64(1 << absence.link) != 0]] = False
        return lacks


def _join_order(needs: list[list[int]], counts: list[int]) -> list[int]:
    """Next comes the variable that looks likely to leave the fewest rows."""
    order: list[int] = []
    while len(order) < len(counts):
        likely = {
            variable: count / 4 ** sum((needs[other][variable] >> 1).bit_count() for other in order)
            for variable, count in enumerate(counts)
            if variable not in order
        }
        order.append(min(likely, key=likely.__getitem__))
    return order
