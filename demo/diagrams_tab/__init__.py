"""The Diagrams tab: shapes and links in, a type for each element and a class for the diagram out."""

from pathlib import Path

from ..tab import Settings, Tab
from .calls import EXAMPLES, open_example, open_upload, predict


def tab(settings: Settings) -> Tab:
    files = [Path(__file__).with_name(name) for name in ("tab.html", "tab.css", "views.js", "panels.js", "tab.js")]
    return Tab("diagrams", "Diagrams", files, {"examples": EXAMPLES}, light=[open_example, open_upload, predict])
