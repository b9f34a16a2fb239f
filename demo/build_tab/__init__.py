"""The Build tab: triplets in, a graph and a layout out, brick by brick."""

from seqsg2sl_core.formats.limits import MAX_NAME
from seqsg2sl_core.player import picture
from seqsg2sl_core.scene import Scene

from .. import models
from ..examples import examples
from ..tab import Settings, Tab, beside
from .exchange import FORMATS, SMALL_FILE, export, opened, read_file, read_graph, read_small_file, render
from .layouts import compare, describe, generate, read, restore, variations
from .work import Work

_FILES = """tab.html tab.css work.js editor.js problems.js choices.js layout.js pins.js by_hand.js options.js dialogs.js
    tour.js start.js"""
_ASPECTS = {"automatic": None, "square": 1, "4:3": 4 / 3, "16:9": 16 / 9, "2:1": 2, "3:4": 3 / 4, "9:16": 9 / 16}
_DECODERS = {
    "search": "Search looks for the layout with the best expected SLEU.",
    "greedy": "Greedy takes the likeliest word each time.",
    "beam": "Beam keeps the four likeliest sequences as it goes.",
    "sample": "Sample draws each word by its probability; a seed repeats the draw.",
}


def tab(settings: Settings) -> Tab:
    data = {
        "model": models.default_name(settings),
        "models": {
            name: {"about": models.ABOUT[name], "missing": why} for name, why in models.offered(settings).items()
        },
        "decoders": _DECODERS,
        "aspects": list(_ASPECTS.items()),
        "formats": [format._asdict() for format in FORMATS.values()],
        "smallFile": SMALL_FILE,
        "longestField": MAX_NAME,
        "examples": [
            {
                "title": example.title,
                "caption": example.shows,
                "picture": picture(example.reference),
                "work": opened(Scene(example.graph)),
            }
            for example in examples().values()
        ],
    }
    return Tab(
        "build",
        "Build",
        beside(__file__, _FILES),
        data,
        light=[read, generate, describe, restore, variations, compare, read_graph, read_small_file, export],
        heavy=[read_file, render],
    )


def warm_up(settings: Settings) -> None:
    """Lay out the first example, so that what this loads is ready while the first browser starts."""
    first = next(iter(examples().values()))
    generate(Work(**opened(Scene(first.graph))), settings)
