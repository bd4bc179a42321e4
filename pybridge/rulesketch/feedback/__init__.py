"""Relevance feedback, which Lamiroy and Ropers propose in section 2.2.1: learn, ask, learn again.

`answers` keeps what the judge said, `variations` makes pictures to ask about, `questions` chooses
among those and the unlabelled images, and `loop` runs them with the learner.
"""

from .loop import FeedbackLoop
from .questions import Question

__all__ = ["FeedbackLoop", "Question"]
