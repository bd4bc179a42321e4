"""What images say of a theory: each rule's coverage and witnesses, and the mistakes explained.

Counts are over all the images. Only a few are shown, so a page does not grow with its folder.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from ..assess import Witness, witness
from ..learning.classifier import Classification, Classifier, Prediction
from ..learning.labels import Class, NotOf
from ..picture import Picture
from ..scene import Scene
from .classes import class_given

MOST_EXPLAINED = 12
_WITNESSES = 3
# The closest of so many rejected images, or of so many rules, is the one shown.
_CANDIDATES = 5


@dataclass(frozen=True)
class Trial:
    """The rule at `place` on one image. `right` is whether its verdict suits the image's label."""

    place: int
    prediction: Prediction
    witness: Witness
    right: bool | None


@dataclass(frozen=True)
class Coverage:
    """A rule accepts `accepted` images, and is the first to accept `decided` of them.

    They hold `positive` of the `positives` in its class, and `negative` of the `negatives` outside.
    It reached a limit on `unknown` images.
    """

    accepted: int
    decided: int
    positive: int
    positives: int
    negative: int
    negatives: int
    unknown: int
    trials: tuple[Trial, ...]


@dataclass(frozen=True)
class Mistake:
    """`fired` is the rule that gave the wrong class; `wanted` is the closest one of the right."""

    prediction: Prediction
    fired: Trial | None
    wanted: Trial | None

    @property
    def bare(self) -> Picture | None:
        """The image with nothing marked on it."""
        source = self.prediction.source
        if not isinstance(source, Scene):
            return None
        return Picture(replace(source, elements=()) if source.size else source, "The image.")


def _is_of(prediction: Prediction, given: Class | None) -> bool | None:
    label = prediction.label
    if isinstance(label, NotOf):
        return False if label.name == given else None
    return None if label is None or given is None else label == given


class Evidence:
    def __init__(
        self, classifier: Classifier, classes: dict[int, Class | None], result: Classification
    ) -> None:
        self._classifier, self._classes, self._result = classifier, classes, result

    def coverage(self, place: int) -> Coverage:
        # Keyed by whether the rule accepts an image, and whether that is of the rule's class.
        groups: dict[tuple[bool, bool | None], list[Prediction]] = defaultdict(list)
        for one in self._result.predictions:
            groups[place in one.fired, self._in_class(place, one)].append(one)
        accepted = [*groups[True, True], *groups[True, False], *groups[True, None]]
        return Coverage(
            accepted=len(accepted),
            decided=sum(one.fired[0] == place for one in accepted),
            positive=len(groups[True, True]),
            positives=len(groups[True, True]) + len(groups[False, True]),
            negative=len(groups[True, False]),
            negatives=len(groups[True, False]) + len(groups[False, False]),
            unknown=sum(place in one.unknown for one in self._result.predictions),
            trials=self._witnesses(place, groups),
        )

    def _in_class(self, place: int, one: Prediction) -> bool | None:
        if place in one.fired:
            return _is_of(one, class_given(self._classifier, place, one.source))
        return _is_of(one, self._classes[place])

    def _witnesses(
        self, place: int, groups: dict[tuple[bool, bool | None], list[Prediction]]
    ) -> tuple[Trial, ...]:
        """Images rightly accepted, then one wrongly accepted, then one that is nearly accepted."""
        rejected = groups[False, True] or groups[False, False] or groups[False, None]
        nearly = _closest(self._trial(place, one) for one in _spread(rejected, _CANDIDATES))
        right, wrong = groups[True, True] or groups[True, None], groups[True, False][:1]
        # Those that the rule itself decides show what it adds to the rules before it.
        right = [one for one in right if one.fired[0] == place] or right
        room = _WITNESSES - len(wrong) - (nearly is not None)
        shown = [self._trial(place, one) for one in (*_spread(right, room), *wrong)]
        return (*shown, nearly) if nearly else tuple(shown)

    def _trial(self, place: int, one: Prediction) -> Trial:
        found, in_class = (
            witness(self._classifier.rules[place], one.source),
            self._in_class(place, one),
        )
        return Trial(place, one, found, None if in_class is None else in_class == found.accepted)

    def mistakes(self) -> list[Prediction]:
        """The commonest confusions first, taking turns, so that the first few are varied."""
        kinds = Counter((one.label, one.predicted) for one in self._result.mistakes)
        by_kind: dict[object, list[Prediction]] = {kind: [] for kind, _ in kinds.most_common()}
        for one in self._result.mistakes:
            by_kind[one.label, one.predicted].append(one)
        return [one for one in chain(*zip_longest(*by_kind.values())) if one]

    def explained(self, one: Prediction) -> Mistake:
        own = [place for place, given in self._classes.items() if _is_of(one, given)]
        own = [place for place in own if self._classifier.rules[place].literals]
        too_late = [place for place in own if place in one.fired]
        wanted = _closest(self._trial(place, one) for place in (too_late or own)[:_CANDIDATES])
        return Mistake(one, self._trial(one.fired[0], one) if one.fired else None, wanted)


def _spread(items: Sequence[Prediction], count: int) -> list[Prediction]:
    """Neighbours in a folder are often alike."""
    count = min(count, len(items))
    return [items[step * len(items) // count] for step in range(count)]


def _closest(trials: Iterable[Trial]) -> Trial | None:
    settled = (trial for trial in trials if trial.witness.accepted is not None)
    return min(settled, key=lambda trial: distance(trial.witness), default=None)


def distance(found: Witness) -> tuple[int, int]:
    """Orders witnesses: the fewest failing literals first, and then the most bound variables."""
    return len(found.failed), -len(found.bindings)
