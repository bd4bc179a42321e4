"""The search for rules, on numbered marks and links. It knows no predicate's name.

`table` holds the examples, `pattern` a rule's body, and `matching` what a pattern covers.
`refinement` scores every next step from a pattern at once, `beam` finds one rule, `selection`
keeps the rules that describe the labels most briefly, and `induction` runs them all.
"""

from .induction import Effort, Induced, induce
from .pattern import ANYWHERE, Absence, Pattern
from .table import ANY, DISTINCT, POSES, Labels, Language, Table

__all__ = [
    "ANY",
    "ANYWHERE",
    "DISTINCT",
    "POSES",
    "Absence",
    "Effort",
    "Induced",
    "Labels",
    "Language",
    "Pattern",
    "Table",
    "induce",
]
