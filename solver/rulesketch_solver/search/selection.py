"""Choosing rules from all that were found: the list that tells the labels in the fewest bits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .beam import Candidate
from .score import INEXACT_BITS, OVERLAP_BITS, mistake_bits
from .table import Ints, Labels, Language

_NO_RULE = np.iinfo(np.intp).max


class Choice(NamedTuple):
    """The surest rule comes first. The first that fires decides, and if none does, `default`."""

    rules: list[Candidate]
    default: int
    bits: float
    mistakes: int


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
        self._bits = np.array(
            [r.bits + OVERLAP_BITS * r.negatives * labels.weight for r in self._pool]
        )
        self._mistake_bits = labels.weight * np.array(
            [mistake_bits(count, len(labels), self._classes) for count in range(len(labels) + 1)]
        )

    def choose(self, start: Sequence[Candidate]) -> Choice:
        """The better of the lists that are reached from `start` and from no rules."""
        places = {self._places[rule.label, np.packbits(rule.covered).tobytes()] for rule in start}
        chosen = min(map(self._improved, (frozenset(places), frozenset())), key=self._total)
        rules = [self._pool[place] for place in sorted(chosen)]
        _, classes, default = self._decide(chosen)
        mistakes = int(np.count_nonzero(classes != self._labels))
        return Choice(rules, default, self._total(chosen), mistakes)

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
                options += [base | {self._best_addition(base, label)} for base in bases]
                best = min(options, key=self._total)
                if (total := self._total(best)) < bits - 1e-9 or not own:
                    chosen, bits = best, total
        return chosen

    def _decide(self, chosen: frozenset[int]) -> tuple[Ints, Ints, int]:
        """For each example, the rule that decides and the class that it gets; and the default."""
        deciders = np.full(len(self._labels), _NO_RULE)
        if chosen:
            places = np.array(sorted(chosen))
            fired = self._covers[places]
            deciders = np.where(fired.any(axis=0), places[fired.argmax(axis=0)], deciders)
        undecided = deciders == _NO_RULE
        default = self._default
        if default is None:
            left, all_of = (
                np.bincount(labels + 1, None, self._classes + 1)[1:]
                for labels in (self._labels[undecided], self._labels)
            )
            default = int(np.argmax(left * len(self._labels) + all_of))
        # An example that is only denied a class is right unless a rule of that class fires.
        classes = np.where(self._labels < 0, -1, default)
        classes[~undecided] = self._says[deciders[~undecided]]
        return deciders, classes, default

    def _total(self, chosen: frozenset[int]) -> float:
        mistakes = np.count_nonzero(self._decide(chosen)[1] != self._labels)
        places = sorted(chosen)
        says = self._says[places]
        accepted = (says == np.arange(self._classes)[:, None]).astype(np.float32) @ self._covers[
            places
        ]
        inexact = np.count_nonzero(((accepted > 0) != self._members).any(axis=1)[self._described])
        return float(
            self._bits[places].sum() + self._mistake_bits[mistakes] + INEXACT_BITS * inexact
        )

    def _best_addition(self, chosen: frozenset[int], label: int) -> int:
        deciders, classes, default = self._decide(chosen)
        right = classes == self._labels
        if default == label:  # Other classes may have the default, once this one has rules.
            right &= deciders != _NO_RULE
        change = right.astype(np.intp) - (self._labels == label)
        places = np.flatnonzero(self._says == label)
        matter = np.flatnonzero(change)
        takes = self._covers[np.ix_(places, matter)] & (places[:, None] < deciders[matter])
        mistakes = np.count_nonzero(~right) + takes @ change[matter]
        bits = self._bits[places] + self._mistake_bits[mistakes]
        accepted = self._covers[[place for place in chosen if self._says[place] == label]].any(
            axis=0
        )
        if not (accepted & ~self._members[label]).any():
            missing = np.flatnonzero(self._members[label] & ~accepted)
            exact = self._pure[places] & self._covers[np.ix_(places, missing)].all(axis=1)
            bits -= INEXACT_BITS * exact
        return int(places[np.argmin(bits)])
