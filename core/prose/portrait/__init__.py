"""A portrait of a whole text: who is in it, who acts and speaks, and which words lean to whom."""

from .corrections import CastCorrections, Gender
from .draw import draw_portrait
from .result import NARRATOR, Portrait

__all__ = ["CastCorrections", "Portrait", "draw_portrait"]
