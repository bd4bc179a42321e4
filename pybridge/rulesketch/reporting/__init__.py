"""A whole theory assessed on one page, and one image explained rule by rule."""

from .assessment import Report, report
from .explanation import Explanation, explain

__all__ = ["Explanation", "Report", "explain", "report"]
