"""Lays out regions so that given relations hold, by a short sequence of linear programs.

>>> from rulesketch_solver.relations import BITS, measure
>>> regions = lay_out([Form(disc=True), Form(size=(16, 16))], [("e", 0, 1), ("far", 0, 1)])
>>> bool(measure(regions)[0, 1] & BITS["e"]), regions[1].w
(True, 16.0)
"""

from .bodies import Form, Outline
from .conditions import COUPLING, Relation
from .sequence import lay_out

__all__ = ["COUPLING", "Form", "Outline", "Relation", "lay_out"]
