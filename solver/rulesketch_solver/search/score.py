"""Description lengths, in bits. The best theory is the one that tells the labels most briefly."""

from math import lgamma, log, log2

from .table import Labels

# Naming a condition takes about six bits, but most conditions have near equivalents.
CONDITION_BITS = 3.0
RULE_BITS = 2.0
# Each rule should stand alone, so a counter-example costs a little even if an earlier rule has it.
OVERLAP_BITS = 0.25
# What it costs to say that a class's own rules do not describe it exactly.
INEXACT_BITS = 12.0
# A positive that rests on an element of no confidence; in proportion for the others.
DOUBT_BITS = 1.0


def guessing_bits(labels: Labels) -> float:
    """What the labels take with no rules at all."""
    return len(labels) * log2(labels.count) * labels.weight


def mistake_bits(mistakes: int, examples: int, classes: int) -> float:
    """Whether there are mistakes; then how many, which, and the right class of each.

    >>> [round(mistake_bits(count, 100, 2)) for count in (0, 1, 2, 3)]
    [0, 13, 19, 24]
    """
    if mistakes == 0:
        return 0.0
    # Past the share that guessing gives, one more mistake must not come cheaper.
    told = min(mistakes, examples * (classes - 1) // classes)
    which = (lgamma(examples + 1) - lgamma(told + 1) - lgamma(examples - told + 1)) / log(2)
    return log2(examples) + which + told * log2(classes - 1) + mistakes - told
