"""The calls that read the user's work and lay it out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from seqsg2sl_core.bacs import Replay, execute, grid_for, imgar_for
from seqsg2sl_core.errors import InputError
from seqsg2sl_core.formats import scene_to_json
from seqsg2sl_core.models import Translation
from seqsg2sl_core.player import picture, playback
from seqsg2sl_core.rules import unmet
from seqsg2sl_core.scene import Box, Layout, Scene

from .. import models
from ..tab import Json, Settings
from .sheet import Sheet
from .work import Work

VARIATIONS = 6


def describe(model: str, settings: Settings) -> dict[str, Sequence[str]]:
    """A model's words, for the editor to search, and its decoders."""
    translator = models.load(model, settings)
    vocabulary = translator.vocabulary
    return {"objects": vocabulary.objects, "predicates": vocabulary.predicates, "decoders": translator.decoders}


def restore(work: Work, settings: Settings) -> Json:
    """A link's work, checked. If its model is not here, its words still show its layout."""
    if models.offered(settings).get(str(work.model), "unknown") is None:
        return {"work": work}
    here = {"model": models.default_name(settings), "decoder": None, "replay": work.bacs is not None}
    return {
        "work": work.model_copy(update=here),
        "note": f"This link's model is not here, so {here['model']} is chosen.",
    }


def read(work: Work, settings: Settings) -> Json:
    """The graph and the problems of the triplets as they stand."""
    return _checked_sheet(work, settings).shown()


def generate(work: Work, settings: Settings) -> Json:
    """The sheet and, unless it has problems or is refused, the scene and its playback."""
    sheet = _checked_sheet(work, settings)
    if sheet.problems:
        return {"sheet": sheet.shown()}
    try:
        result = _lay_out(work, sheet, settings)
    except InputError as error:
        return {"sheet": sheet.shown(), "refusal": str(error)}
    scene = replace(result.scene, pinned=_pinned(work, sheet).pinned)
    return {"sheet": sheet.shown(), "scene": scene_to_json(scene), "playback": playback(scene.graph, result.steps)}


def variations(work: Work, settings: Settings, first: Annotated[int, Field(ge=0, le=10**6)] = 0) -> list[Json]:
    """Samples from seed `first` on or, from a model that draws none, the best of its beam."""
    translator, scene = models.load(work.model, settings), _pinned(work, Sheet.of(work))
    decoder = next((name for name in ("sample", "beam") if name in translator.decoders), None)
    if decoder is None:
        raise InputError(f"{work.model} gives one layout for a graph; choose another model under Advanced")
    results = translator.n_best(scene, VARIATIONS, decoder=decoder, seed=first, loose=work.loose, aspect=work.aspect)
    if decoder == "sample":
        return [
            _tile(f"Seed {seed}", result.layout, {"decoder": decoder, "seed": seed})
            for seed, result in enumerate(results, first)
        ]
    return [
        _tile(f"Beam {rank}", result.layout, {"decoder": decoder, "prefix": result.bacs})
        for rank, result in enumerate(results, 1)
    ]


def compare(work: Work, settings: Settings) -> list[Json]:
    """Each model's layout by its own default decoder, or why it has none."""
    graph, tiles = Sheet.of(work).graph, []
    for name in models.offered(settings):
        try:
            layout = models.load(name, settings).translate(graph, loose=work.loose, aspect=work.aspect).layout
            tile = _tile(name, layout, {"model": name, "decoder": None, "pins": [], "grid": None})
        except InputError as error:
            tile = {"title": name, "error": str(error)}
        tiles.append(tile | {"about": models.ABOUT[name]})
    return tiles


def _checked_sheet(work: Work, settings: Settings) -> Sheet:
    sheet = Sheet.of(work)
    if not work.replay:
        sheet.check_words(models.load(work.model, settings).vocabulary)
    return sheet


def _lay_out(work: Work, sheet: Sheet, settings: Settings) -> Replay | Translation:
    if not sheet.graph.objects:
        raise InputError("there is nothing to lay out; type a triplet such as man, riding, horse")
    if work.replay:
        return execute(work.bacs or "", sheet.graph)
    result = models.load(work.model, settings).translate(
        _pinned(work, sheet),
        decoder=work.decoder,
        seed=work.seed,
        loose=work.loose,
        aspect=work.aspect,
        prefix=work.prefix,
    )
    if work.bacs and work.bacs != result.bacs:  # a link from other weights still shows the layout that was shared
        with suppress(InputError):
            return execute(work.bacs, sheet.graph)
    return result


def _pinned(work: Work, sheet: Sheet) -> Scene:
    """The graph with the pins of the objects that it still has. A new aspect keeps their fractions."""
    pins = dict(work.pins)
    pinned = [node for node, name in sheet.names.items() if name in pins]
    if not pinned or work.grid is None:
        return Scene(sheet.graph)
    width, height = grid_for(imgar_for(work.aspect or work.grid[0] / work.grid[1]))
    scale = width / work.grid[0], height / work.grid[1]
    boxes = [Box(*pins[name]).scaled(*scale) if name in pins else None for name in sheet.names.values()]
    return Scene(sheet.graph, width, height, boxes, pinned)


def _tile(title: str, layout: Layout, options: Json) -> Json:
    broken = unmet(layout)
    caption = f"Breaks {len(broken)} of the relation rules: {broken[0]}" if broken else "Keeps every relation rule."
    return {"title": title, "picture": picture(layout), "caption": caption, "options": options}
