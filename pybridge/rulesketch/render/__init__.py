"""Pictures as SVG, and SVG as PNG or PDF.

`markup`, `text` and `palette` are for anything else that should look like these pictures.
"""

from .output import check_suffix, save_svg
from .overlay import overlay_svg
from .sheet import Panel, picture_svg, sheet_svg

__all__ = ["Panel", "check_suffix", "overlay_svg", "picture_svg", "save_svg", "sheet_svg"]
