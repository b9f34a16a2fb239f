"""`seqsg2sl translate`."""

import atexit
import gc
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, tee
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import InputError
from ..scene import Scene
from . import streams

if TYPE_CHECKING:
    from ..formats.records import Record
    from ..models import Translation

_COCO_CELL = 16  # pixels, so that the long side is COCO's usual 640


def translate(
    graphs: Annotated[str | None, Argument(metavar="GRAPHS", help="A file of graphs, or - for standard input.")] = None,
    text: streams.Text = None,
    source_format: streams.From = None,
    model: Annotated[str, Option(metavar="NAME|DIR", help="mason, paper, gcn, or a checkpoint folder.")] = "mason",
    decoder: Annotated[
        str | None, Option(metavar="NAME", help="mason: search, greedy, beam or sample. paper: beam or greedy.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For the decoder sample.")] = 0,
    loose: Annotated[bool, Option("--loose", help="Do without the relation rules.")] = False,
    aspect: Annotated[str | None, Option(metavar="W:H", help="The canvas's shape, such as 16:9 or 1.5.")] = None,
    size: streams.Size = None,
    prefix: Annotated[str | None, Option(metavar="BACS", help="Words for the model to continue from.")] = None,
    n_best: Annotated[int, Option(metavar="N", min=1, help="Layouts for each graph, by beam or sample.")] = 1,
    beam: Annotated[int, Option(metavar="N", help="The beam's width.")] = 4,
    no_masks: Annotated[
        bool, Option("--no-masks", help="Let the model paper write any word, as in the paper.")
    ] = False,
    format: streams.Format = None,
    output: streams.Output = "-",
    prompt: streams.Prompt = None,
    background: streams.Background = None,
    keep_going: streams.KeepGoing = False,
) -> None:
    """Lay out scene graphs.

    \b
    seqsg2sl translate -t "man riding horse; horse on grass" -o ride.png
    """
    # Torch makes a great many lasting objects. Sweeping them, as it loads and again at exit, is a third of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)

    from ..formats.write import output_format
    from ..models.translator import Translator, aligned

    format, canvas = output_format(output, format, txt="jsonl"), streams.parse_size(size)
    shape = _target_aspect(format, _parse_aspect(aspect), canvas)
    name, records = streams.source(graphs, text, source_format)
    first = next(records)  # before the model loads, so that a bad file is refused at once
    if isinstance(first, InputError) and not keep_going:
        raise first
    translator = Translator.load(model)
    records, ahead = tee(chain([first], records))
    answers = translator.n_best_many(
        (record for record in ahead if isinstance(record, Scene)), n_best,
        decoder=decoder, seed=seed, loose=loose, aspect=shape, size=canvas, prefix=prefix, beam=beam,
        masks=not no_masks,
    )  # fmt: skip

    def translated() -> "Iterator[Record]":
        for number, record in enumerate(records, 1):
            if not isinstance(record, Scene):
                yield record
            elif isinstance(answer := aligned(next(answers)), InputError):
                yield streams.failed(name, number, record, answer)
            else:
                yield from (_scene(translation, record, format == "coco" and not canvas) for translation in answer)

    streams.deliver(translated(), output, format, keep_going, prompt, background)


def _scene(translation: "Translation", given: Scene, needs_pixels: bool) -> Scene:
    scene = translation.scene
    if given.notes and given.bacs is None:  # what the reader left out, and not an earlier layout's notes
        scene = replace(scene, notes=(*given.notes, *scene.notes))
    if needs_pixels and not given.pinned:
        return streams.resized(scene, (scene.layout.width * _COCO_CELL, scene.layout.height * _COCO_CELL))
    return scene


def _parse_aspect(text: str | None) -> float | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d*\.?\d+)\s*(?:[:/x]\s*(\d*\.?\d+)\s*)?", text)
    if not found or not float(found[1]) or not float(found[2] or 1):
        raise InputError(f"--aspect is '{text}'; it must be width:height, such as 16:9, or a number above 0")
    return float(found[1]) / float(found[2] or 1)


def _target_aspect(format: str, aspect: float | None, size: tuple[int, int] | None) -> float | None:
    """Image generators draw squares: GLIGEN unless told otherwise, and LLM-grounded Diffusion always."""
    if format == "lmd" and (aspect not in (None, 1) or size not in (None, (512, 512))):
        raise InputError("LLM-grounded Diffusion draws on 512x512, so the format lmd takes no other aspect or size")
    return 1 if format in ("gligen", "lmd") and not (aspect or size) else aspect
