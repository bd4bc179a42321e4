"""The search for one rule: a beam of ever longer patterns, and then changes to the best of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log2

import numpy as np

from .matching import Bindings, Matcher
from .pattern import Pattern
from .refinement import Refinements
from .score import CONDITION_BITS, DOUBT_BITS, RULE_BITS
from .steps import StepTables
from .table import Flags, Floats, Ints, Labels

_WIDTH = 4
# The beam is given up after so many steps without a better rule.
_PATIENCE = 2
_SIBLINGS = 3
_MOST_TIES = 40

type _Counts = Ints | int
type _Measure = Callable[[Ints, Ints, Floats], Floats]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A pattern for the class `label`. `bits` is what it costs to state and to trust."""

    pattern: Pattern
    label: int
    covered: Flags
    positives: int
    negatives: int
    bits: float

    @property
    def sureness(self) -> float:
        """Laplace's estimate that the rule is right when it fires."""
        return (self.positives + 1) / (self.positives + self.negatives + 2)


def assess(
    matcher: Matcher, pattern: Pattern, label: int, labels: Labels, among: Flags
) -> tuple[Candidate, Bindings] | None:
    bindings = matcher.bindings(pattern, among)
    if bindings is None:
        return None
    covered = np.zeros(len(labels), bool)
    covered[bindings.examples] = True
    right = covered & (labels.of == label)
    # In hundredths, so that the order of the examples cannot change the sum.
    doubt = int(np.rint(100 * (1 - matcher.support(bindings)[right])).sum()) / 100
    bits = RULE_BITS + CONDITION_BITS * pattern.length + DOUBT_BITS * doubt * labels.weight
    positives = int(right.sum())
    negatives = int(covered.sum()) - positives
    return Candidate(pattern, label, covered, positives, negatives, bits), bindings


class RuleSearch:
    """Looks for a rule that covers the examples of `label` among `wanted`, and no others there."""

    def __init__(
        self,
        tables: StepTables,
        labels: Labels,
        label: int,
        wanted: Flags,
        strictness: float,
        stopped: Callable[[], bool],
    ) -> None:
        self._tables, self._labels, self._label, self._stopped = tables, labels, label, stopped
        self._strictness = strictness
        self._language = tables.table.language
        self._matcher = Matcher(tables.table)
        wanted = wanted & labels.known(label)
        self._wanted, self._positive = wanted, wanted & (labels.of == label)
        self._positives = int(self._positive.sum())
        self._negatives = int(wanted.sum()) - self._positives
        self._example_bits = (3 + log2(labels.count - 1)) * labels.weight
        self._perfect_bits = 4 + log2(len(labels))
        self._everywhere = labels.known(label)
        self.found: dict[Pattern, Candidate | None] = {}
        self._values: dict[Pattern, float] = {}
        self._bindings: dict[Pattern, Bindings] = {}
        self._polished: set[Pattern] = set()
        self.best: Candidate | None = None
        self.value = -np.inf

    def run(self, width: int = _WIDTH) -> None:
        self._consider(Pattern(), self._everywhere)
        beam, idle = [Pattern()], 0
        seen: set[bytes] = set()
        while beam and idle < _PATIENCE:
            before = self.value
            beam = self._next_beam(beam, width * 2 if beam == [Pattern()] else width, seen)
            idle = 0 if self.value > before or self.value <= 0 else idle + 1
            if self._stopped():
                return
        self.polish()

    def polish(self) -> None:
        """Drops or replaces a condition or an element, for as long as that helps."""
        while self.best and self.best.pattern not in self._polished and not self._stopped():
            best = self.best
            self._polished.add(best.pattern)
            for other in self._variations(best.pattern):
                self._consider(other, self._everywhere)
            shorter = [*best.pattern.generalisations(self._language), best.pattern]
            for parent in dict.fromkeys(p.canonical(self._language) for p in shorter):
                self._consider(parent, self._everywhere)
                if refinements := self._refinements(parent):
                    self._take_best(parent, refinements)

    def finalists(self) -> list[Candidate]:
        """The best rule and the runners-up."""
        best = sorted(self._values, key=self._values.__getitem__, reverse=True)
        return [self._candidate(pattern) for pattern in best]

    def ties(self, pattern: Pattern) -> list[Candidate]:
        """Rules as short as this one, and with as much coverage, that differ from it in a part."""
        if (rule := self._consider(pattern, self._everywhere)) is None:
            return []
        for other in self._variations(pattern):
            self._consider(other, self._everywhere)
        shorter = [*pattern.generalisations(self._language), Pattern()]
        for parent in dict.fromkeys(p.canonical(self._language) for p in shorter):
            self._consider(parent, self._everywhere)
            if more := self._refinements(parent):
                alike = (more.positives == rule.positives) & (more.negatives == rule.negatives)
                places = np.flatnonzero(alike & (more.lengths <= pattern.length))
                order = np.lexsort((more.ranks[places], more.lengths[places]))
                for index in places[order][:_MOST_TIES].tolist():
                    self._consider(more.pattern(index), more.covered(index))
        return [
            other
            for other in self.found.values()
            if other and (other.positives, other.negatives) == (rule.positives, rule.negatives)
        ]

    def _variations(self, pattern: Pattern) -> Iterator[Pattern]:
        yield pattern.all_distinct()
        yield from pattern.merged(self._language)
        for poses in (1, 2, 4, 8):
            if poses <= self._language.poses:
                for pose in range(0, pattern.poses, poses):
                    yield pattern.posed(pose, self._language)._replace(poses=poses)

    def _next_beam(self, beam: list[Pattern], width: int, seen: set[bytes]) -> list[Pattern]:
        parents = [(p, more) for p in beam if (more := self._refinements(p))]
        self._bindings.clear()
        shortlists = []
        for parent, more in parents:
            self._take_best(parent, more)
            fewer = more.negatives < self._counts(self._candidate(parent).covered)[1]
            if parent == Pattern():  # What every example has may still be where a rule starts.
                fewer[:] = True
            hope = self._worth(more.positives, 0, more.lengths + 1) > self.value
            shortlists.append(np.flatnonzero(fewer & hope & (more.negatives > 0)))
        chosen: list[Pattern] = []
        if not parents:
            return chosen
        sources = np.repeat(np.arange(len(parents)), [len(some) for some in shortlists])
        places = np.concatenate(shortlists)
        positives, negatives, lengths, ranks = (
            np.concatenate(
                [
                    getattr(more, name)[some]
                    for (_, more), some in zip(parents, shortlists, strict=True)
                ]
            )
            for name in ("positives", "negatives", "lengths", "ranks")
        )
        for turn, measure in enumerate((self._information, self._precision), start=1):
            scores = measure(positives, negatives, lengths)
            for index in _best_places(scores, ranks, 30 * width):
                parent, more = parents[sources[index]]
                place = int(places[index])
                key = np.packbits(more.covered(place)).tobytes()
                if key in seen and parent != Pattern():
                    continue
                seen.add(key)
                child = self._extend(parent, more, place)
                if child and child.pattern not in chosen:
                    chosen.append(child.pattern)
                if len(chosen) >= turn * width:
                    break
        return chosen

    def _take_best(self, parent: Pattern, more: Refinements) -> None:
        """Tries those extensions that come close to the best rule so far."""
        values = self._worth(more.positives, more.negatives, more.lengths)
        for index in _best_places(values, more.ranks, _SIBLINGS):
            if values[index] >= self.value - CONDITION_BITS:
                self._extend(parent, more, index)
        if parent.size > 2 and (distinct := parent.all_distinct()).length < parent.length + 1.5:
            self._consider(distinct, self._candidate(parent).covered)

    def _extend(self, parent: Pattern, more: Refinements, index: int) -> Candidate | None:
        unknown = self._candidate(parent).covered & ~self._wanted
        return self._consider(more.pattern(index), more.covered(index) | unknown)

    def _candidate(self, pattern: Pattern) -> Candidate:
        candidate = self.found[pattern]
        assert candidate is not None
        return candidate

    def _refinements(self, pattern: Pattern) -> Refinements | None:
        if (candidate := self.found.get(pattern)) is None:
            return None
        bindings = self._bindings.get(pattern)
        if bindings is None:
            bindings = self._matcher.bindings(pattern, candidate.covered & self._wanted)
        else:
            bindings = bindings.rows(self._wanted[bindings.examples])
        if bindings is None or not len(bindings.examples):
            return None
        # With fewer positives, not even a rule without negatives would come near the best.
        needed = self.value + CONDITION_BITS * (pattern.length - 1) - self._perfect_bits
        least = max(needed / self._example_bits, 1)
        return Refinements(self._tables, pattern, bindings, self._positive, least)

    def _consider(self, pattern: Pattern, among: Flags) -> Candidate | None:
        """`among` holds at least the examples that the pattern covers."""
        if not pattern.readable(self._language):
            return None
        pattern = pattern.canonical(self._language)
        if pattern in self.found:
            return self.found[pattern]
        assessed = assess(self._matcher, pattern, self._label, self._labels, among)
        if assessed is None:
            self.found[pattern] = None
            return None
        candidate, self._bindings[pattern] = assessed
        self.found[pattern] = candidate
        positives, negatives = self._counts(candidate.covered)
        value = float(self._saving(positives, negatives)) - candidate.bits + RULE_BITS
        if positives and not np.array_equal(candidate.covered, self._everywhere):
            self._values[pattern] = value
            if self._beats_best(value, pattern):
                self.best, self.value = candidate, value
        return candidate

    def _beats_best(self, value: float, pattern: Pattern) -> bool:
        if self.best is None or value != self.value:
            return value > self.value
        return pattern.rank(self._language) < self.best.pattern.rank(self._language)

    def _counts(self, covered: Flags) -> tuple[int, int]:
        positives = np.count_nonzero(covered & self._positive)
        return int(positives), int(np.count_nonzero(covered & self._wanted) - positives)

    def _saving(self, positives: _Counts, negatives: _Counts) -> Floats:
        """About the bits that a rule saves in telling the mistakes; see `mistake_bits`."""
        perfect = (positives == self._positives) & (negatives == 0)
        saving = self._example_bits * (positives - self._strictness * negatives)
        return np.asarray(saving + perfect * self._perfect_bits)

    def _worth(self, positives: Ints, negatives: _Counts, lengths: Floats) -> Floats:
        return self._saving(positives, negatives) - CONDITION_BITS * lengths

    def _information(self, positives: Ints, negatives: Ints, lengths: Floats) -> Floats:
        """Favours a pattern that keeps nearly every positive."""
        rest = _entropy(self._positives - positives, self._negatives - negatives)
        gain = _entropy(self._positives, self._negatives) - _entropy(positives, negatives) - rest
        enriched = positives * self._negatives >= negatives * self._positives
        return np.where(enriched, gain, -gain) * self._labels.weight - lengths

    def _precision(self, positives: Ints, negatives: Ints, lengths: Floats) -> Floats:
        """Quinlan's gain, which favours a pattern with few negatives."""
        before = self._positives / (self._positives + self._negatives)
        gain: Floats = positives * np.log2(positives / (positives + negatives) / before)
        return gain * self._labels.weight - lengths


def _entropy(positives: _Counts, negatives: _Counts) -> Floats:
    def times_log(count: _Counts) -> Floats:
        return np.asarray(count * np.log2(np.maximum(count, 1)))

    return times_log(positives + negatives) - times_log(positives) - times_log(negatives)


def _best_places(scores: Floats, ranks: Ints, count: int) -> list[int]:
    """The places of the highest scores, best first; the lower rank breaks a tie."""
    places = np.arange(len(scores))
    if len(scores) > count:
        places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    best: list[int] = places[np.lexsort((ranks[places], -scores[places]))][:count].tolist()
    return best
