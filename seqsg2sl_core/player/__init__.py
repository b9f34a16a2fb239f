"""The SVG canvas and the step player: their script and style, and the data that they draw."""

from .payload import picture, playback
from .standalone import script, standalone_html, stylesheet

__all__ = ["picture", "playback", "script", "standalone_html", "stylesheet"]
