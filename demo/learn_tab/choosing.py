"""The lessons on `mason`: its decoders side by side, and the expected SLEU of a guess."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from seqsg2sl_core.formats import parse_graph
from seqsg2sl_core.models import Translation, Translator
from seqsg2sl_core.player import picture, playback
from seqsg2sl_core.rules import unmet
from seqsg2sl_core.scene import Box, Layout
from seqsg2sl_core.sleu import CorpusScore, score_corpus

from ..tab import Json
from .drawing import Cells

# The graphs are few and small, so that their samples can be drawn once and kept.
GRAPHS = (
    "man, riding, horse",
    "pizza, on, plate\nplate, on, table",
    "sheep, on, grass\nsheep:2, on, grass",
    "woman, holding, umbrella",
)
SAMPLES = 64
_SHOWN = 12  # of the samples
_FIRST_SEED = 10**6  # of the samples; a student's own draws stay below it, so none is scored against itself

DecoderName = Literal["greedy", "beam", "sample", "search"]
GraphIndex = Annotated[int, Field(ge=0, lt=len(GRAPHS))]


def choosing(
    graph: GraphIndex,
    decoder: DecoderName,
    beam: Annotated[int, Field(ge=1, le=16)],
    seed: Annotated[int, Field(ge=0, lt=_FIRST_SEED)],
    prefix: Annotated[str, Field(max_length=1000)],
) -> Json:
    """Each decoder's layout after the words of `prefix`, and the steps of the one that is chosen.

    `departure` is the number of its first word that is not the likeliest.
    """
    model = Translator.load("mason")
    results = _decoded(model, graph, beam, seed, prefix)
    rows = [
        {"name": name, "picture": picture(result.layout), "logProbability": result.log_probability}
        | {"expected": _against_samples(result.layout, model, graph).mean}
        for name, result in results.items()
    ]
    steps = results[decoder].steps
    passed_over = [at for at, step in enumerate(steps, 1) if step.insight and step.insight.overridden_by]
    return {
        "decoders": rows,
        "playback": playback(results[decoder].layout.graph, steps),
        "departure": next((at for at in passed_over if at > len(prefix.split())), None),
    }


def guessing(graph: GraphIndex, decoder: DecoderName, boxes: list[Cells]) -> Json:
    """A guess against the samples: the decoder's layout, or `boxes` on that layout's canvas."""
    model = Translator.load("mason")
    layouts = {name: result.layout for name, result in _decoded(model, graph, 4, 0, "").items()}
    guess = layouts[decoder]
    if boxes:
        guess = Layout(guess.graph, guess.width, guess.height, [Box(*box) for box in boxes])
    score = _against_samples(guess, model, graph)
    shown = zip(_samples(model, graph)[:_SHOWN], score.scores, strict=False)
    return {
        "picture": picture(guess),
        "expected": score.mean,
        "interval": score.interval,
        "zeros": score.scores.count(0),
        "unmet": unmet(guess),
        "samples": [{"picture": picture(sample), "score": own} for sample, own in shown],
        "decoders": {name: _against_samples(layout, model, graph).mean for name, layout in layouts.items()},
    }


@lru_cache(maxsize=64)
def _decoded(model: Translator, graph: int, beam: int, seed: int, prefix: str) -> dict[str, Translation]:
    return {
        decoder: model.translate(parse_graph(GRAPHS[graph]), decoder=decoder, beam=beam, seed=seed, prefix=prefix)
        for decoder in ("greedy", "beam", "sample", "search")
    }


@lru_cache(maxsize=len(GRAPHS))
def _samples(model: Translator, graph: int) -> Sequence[Layout]:
    drawn = model.n_best(parse_graph(GRAPHS[graph]), SAMPLES, decoder="sample", seed=_FIRST_SEED)
    return [result.layout for result in drawn]


def _against_samples(layout: Layout, model: Translator, graph: int) -> CorpusScore:
    """The layout's SLEU with each sample in turn as the only reference."""
    samples = _samples(model, graph)
    return score_corpus([layout] * len(samples), [[sample] for sample in samples])[0]
