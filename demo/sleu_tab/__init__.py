"""The SLEU tab: a layout against its references, n-gram by n-gram, and two files as a corpus."""

from ..limits import MAX_REFERENCES
from ..tab import Settings, Tab, beside
from .comparison import list_ngrams, score_layout
from .sources import browse, built_in, built_in_for, corpus_folder, read_prediction, read_references, tiles
from .two_files import score_two_files
from .typical import typical_scores

# ScorePanel and NgramExplorer. Another tab lists these before its own scripts.
WIDGETS = beside(__file__, "widgets.css score_panel.js pager.js ngram_explorer.js")


def tab(settings: Settings) -> Tab:
    own = beside(__file__, "tab.html tab.css charts.js comparison.js sources.js two_files.js start.js")
    data = {"hasCorpus": bool(corpus_folder(settings)), "maxReferences": MAX_REFERENCES, "typical": typical_scores()}
    return Tab(
        "sleu",
        "SLEU",
        [*WIDGETS, *own],
        data,
        light=[score_layout, list_ngrams, built_in, built_in_for, tiles],
        heavy=[read_prediction, read_references, browse, score_two_files],
    )
