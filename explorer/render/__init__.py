"""Core's records as pictures, charts, formulas, sentences and files. Nothing here decides a number."""

from .exports.pack import exercise_pack
from .exports.slides import to_svg
from .exports.stepping_page import to_html

__all__ = ["exercise_pack", "to_html", "to_svg"]
