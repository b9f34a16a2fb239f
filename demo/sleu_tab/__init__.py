"""The SLEU tab: a layout against its references, n-gram by n-gram, and two files as a corpus."""

from pathlib import Path

from ..limits import MAX_REFERENCES
from ..tab import Settings, Tab
from .comparison import list_ngrams, score_layout
from .sources import browse, built_in, built_in_for, corpus_folder, read_prediction, read_references, tiles
from .two_files import score_two_files
from .typical import typical_scores

_HERE = Path(__file__).parent

# ScorePanel and NgramExplorer. Another tab lists these before its own scripts.
WIDGETS = [_HERE / name for name in ("widgets.css", "score_panel.js", "ngram_explorer.js")]


def tab(settings: Settings) -> Tab:
    own = ("tab.html", "tab.css", "charts.js", "comparison.js", "sources.js", "two_files.js", "start.js")
    data = {"hasCorpus": bool(corpus_folder(settings)), "maxReferences": MAX_REFERENCES, "typical": typical_scores()}
    return Tab(
        "sleu",
        "SLEU",
        [*WIDGETS, *(_HERE / name for name in own)],
        data,
        light=[score_layout, list_ngrams, built_in, built_in_for, tiles],
        heavy=[read_prediction, read_references, browse, score_two_files],
    )
