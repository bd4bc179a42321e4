"""Choosing rules from all that were found: the list that tells the labels in the fewest bits.

A rule that fires on one view of an image and not on another will also miss new images. So it is
taken to fire only with some chance, and the mistakes are those to be expected. That makes it pay to
have a second rule for what an unsteady one covers.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .beam import Candidate
from .score import INEXACT_BITS, OVERLAP_BITS, jittered_bits, mistake_bits, steadiness
from .table import Flags, Labels, Language

# Chances are whole numbers of these parts, so that the order of the examples cannot change a sum.
_PARTS = 256

type _Chances = NDArray[np.float32]


class Choice(NamedTuple):
    """The surest rule comes first. The first that fires decides, and if none does, `default`."""

    rules: list[Candidate]
    default: int
    bits: float
    mistakes: int


class _Outcome(NamedTuple):
    """The chance that an example gets as far as a row, and that it is rightly decided there.

    Rows are the rules of a list and then its default, and columns are the examples.
    """

    places: list[int]
    default: int
    reached: _Chances
    right: _Chances


def preference(rule: Candidate, language: Language) -> tuple[object, ...]:
    """A total order: surer, then shorter, then by the priority of predicates."""
    return -rule.sureness, rule.bits, rule.pattern.rank(language), rule.label, rule.pattern


class Selector:
    """A local search that adds, removes or swaps one rule at a time."""

    def __init__(
        self,
        pool: Iterable[Candidate],
        labels: Labels,
        max_rules: int,
        language: Language,
    ) -> None:
        unique: dict[tuple[int, bytes], Candidate] = {}
        for rule in sorted(pool, key=lambda rule: preference(rule, language)):
            unique.setdefault((rule.label, np.packbits(rule.covered).tobytes()), rule)
        self._places = {key: place for place, key in enumerate(unique)}
        self._pool = list(unique.values())
        self._labels, self._default, self._max_rules = labels.of, labels.default, max_rules
        self._classes = labels.count
        self._members = labels.of == np.arange(labels.count)[:, None]
        self._covers = np.array([r.covered for r in self._pool], bool).reshape(-1, len(labels))
        self._says = np.array([rule.label for rule in self._pool], np.intp)
        self._pure = np.array([rule.negatives == 0 for rule in self._pool], bool)
        self._described = sorted({rule.label for rule in self._pool})
        self._sizes = self._members.sum(axis=1)
        self._steadiness = steadiness(self._covers, labels.views).astype(np.float32)
        self._bits = np.array([self._price(rule, labels) for rule in self._pool])
        self._mistake_bits = labels.weight * np.array(
            [mistake_bits(count, len(labels), self._classes) for count in range(len(labels) + 1)]
        )
        self._totals: dict[frozenset[int], float] = {}

    def _price(self, rule: Candidate, labels: Labels) -> float:
        bits = rule.bits + OVERLAP_BITS * rule.negatives * labels.weight
        if labels.views == 1:
            return bits
        covered, of = rule.positives / labels.views, self._sizes[rule.label] / labels.views
        return jittered_bits(bits, rule.pattern.length, covered, of)

    def choose(self, start: Sequence[Candidate]) -> Choice:
        """The better of the lists that are reached from `start` and from no rules."""
        places = {self._places[rule.label, np.packbits(rule.covered).tobytes()] for rule in start}
        starts = self._without_idle(frozenset(places)), frozenset[int]()
        chosen = min(map(self._improved, starts), key=self._total)
        default = self._outcome(chosen).default
        for place in sorted(chosen):
            rest = chosen - {place}
            needless = self._mistakes(rest, default) <= self._mistakes(chosen, default)
            if needless and self._is_special_case(place, rest):
                chosen = rest
        rules = [self._pool[place] for place in sorted(chosen)]
        return Choice(rules, default, self._total(chosen), self._mistakes(chosen, default))

    def _is_special_case(self, place: int, others: frozenset[int]) -> bool:
        alike = [other for other in others if self._says[other] == self._says[place]]
        return bool((self._covers[alike] >= self._covers[place]).all(axis=1).any())

    def _mistakes(self, chosen: frozenset[int], default: int) -> int:
        right = self._right_by_default(default)
        for place in sorted(chosen, reverse=True):
            np.copyto(right, self._members[self._says[place]], where=self._covers[place])
        return int(np.count_nonzero(~right))

    def _improved(self, chosen: frozenset[int]) -> frozenset[int]:
        bits, before = self._total(chosen), np.inf
        while bits < before:
            before = bits
            for label in self._described:
                own = [place for place in sorted(chosen) if self._says[place] == label]
                bases = [chosen - {place} for place in own]
                # No class is left without a rule, however few its examples.
                options = list(bases) if len(own) > 1 else []
                if len(own) > 1:
                    bases.append(chosen - set(own))
                if len(own) < self._max_rules:
                    bases.append(chosen)
                options += [self._without_idle(self._extended(base, label)) for base in bases]
                best = min(options, key=self._total)
                if (total := self._total(best)) < bits - 1e-9 or not own:
                    chosen, bits = best, total
        return chosen

    def _without_idle(self, chosen: frozenset[int]) -> frozenset[int]:
        """A rule that adds no positive to its class's surer ones is likely to fail with them."""
        missing, kept = self._members.copy(), []
        for place in sorted(chosen):
            own = missing[self._says[place]]
            if (own & self._covers[place]).any():
                own &= ~self._covers[place]
                kept.append(place)
        return frozenset(kept)

    def _outcome(self, chosen: frozenset[int]) -> _Outcome:
        places = sorted(chosen)
        fires = self._covers[places] * self._steadiness[places, None]
        reached = np.full((len(places) + 1, len(self._labels)), _PARTS, np.float32)
        for row, chances in enumerate(fires):
            np.rint(reached[row] * (1 - chances), out=reached[row + 1])
        default = self._default
        if default is None:
            left = np.bincount(self._labels + 1, reached[-1], self._classes + 1)[1:]
            default = int(np.argmax(left * len(self._labels) + self._sizes))
        by_rules = (reached[:-1] - reached[1:]) * self._members[self._says[places]]
        right = np.vstack([by_rules, reached[-1] * self._right_by_default(default)])
        return _Outcome(places, default, reached, right)

    def _right_by_default(self, default: int) -> Flags:
        """An example that is only denied a class is right unless a rule of that class fires."""
        right: Flags = self._members[default] | (self._labels < 0)
        return right

    def _bits_of_mistakes(self, parts_right: NDArray[np.float64] | float) -> NDArray[np.float64]:
        counts = np.arange(len(self._mistake_bits))
        mistakes = len(self._labels) - parts_right / _PARTS
        return np.asarray(np.interp(mistakes, counts, self._mistake_bits))

    def _total(self, chosen: frozenset[int]) -> float:
        if chosen not in self._totals:
            places, _, _, right = self._outcome(chosen)
            accepted = np.zeros_like(self._members)
            for place in places:
                accepted[self._says[place]] |= self._covers[place]
            inexact = np.count_nonzero((accepted != self._members).any(axis=1)[self._described])
            mistakes = self._bits_of_mistakes(right.sum(dtype=float))
            bits = self._bits[places].sum() + mistakes + INEXACT_BITS * inexact
            self._totals[chosen] = float(bits)
        return self._totals[chosen]

    def _extended(self, chosen: frozenset[int], label: int) -> frozenset[int]:
        """With the rule for `label` that helps most."""
        listed, default, reached, right = self._outcome(chosen)
        if default == label:  # Other classes may have the default, once this one has rules.
            right[-1] = 0
        changes = reached * self._members[label] - np.cumsum(right[::-1], axis=0)[::-1]
        places = np.flatnonzero(self._says == label)
        rows = np.searchsorted(listed, places)
        gains = np.einsum("re,re->r", self._covers[places], changes[rows]).astype(float)
        gains *= self._steadiness[places]
        bits = self._bits[places] + self._bits_of_mistakes(right.sum(dtype=float) + gains)
        accepted = np.zeros(len(self._labels), bool)
        for place in listed:
            if self._says[place] == label:
                accepted |= self._covers[place]
                later = np.flatnonzero(places >= place)
                new = np.flatnonzero(self._members[label] & ~accepted)
                bits[later[~self._covers[np.ix_(places[later], new)].any(axis=1)]] = np.inf
        if not (accepted & ~self._members[label]).any():
            missing = np.flatnonzero(self._members[label] & ~accepted)
            exact = self._pure[places] & self._covers[np.ix_(places, missing)].all(axis=1)
            bits -= INEXACT_BITS * exact
        return chosen | {int(places[np.argmin(bits)])}
