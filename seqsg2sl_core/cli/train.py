"""`seqsg2sl train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..paths import default_corpus
from ..training.presets import PRESETS

CorpusOption = Annotated[
    Path | None, Option("--data", help="A prepared corpus. By default, the one that `data fetch` makes.", metavar="DIR")
]


def train(
    preset: Annotated[str, Argument(help=f"The recipe: {', '.join(PRESETS)}.")],
    output: Annotated[Path, Option("--output", "-o", help="The checkpoint's folder.", metavar="DIR")],
    data: CorpusOption = None,
    init: Annotated[
        str | None, Option(help="Fine-tune this model or folder, adding the corpus's words.", metavar="MODEL")
    ] = None,
    steps: Annotated[int | None, Option(min=1, help="Steps in each stage, in place of the preset's.")] = None,
    batch: Annotated[int | None, Option(min=1, help="Scenes a step, over all processes.")] = None,
    seed: Annotated[int, Option(min=0)] = 0,
    bf16: Annotated[bool | None, Option(help="Train in bfloat16. By default, where the hardware has it.")] = None,
    threads: Annotated[int, Option(min=1, help="CPU threads for each process.")] = 1,
) -> None:
    """Train a model. Run the same command again to resume it, or under torchrun to train in parallel."""
    from ..data import Corpus
    from ..models.checkpoint import Checkpoint

    corpus, start = Corpus.open(data or default_corpus()), Checkpoint.open(init) if init else None

    from ..training import run

    run.train(preset, corpus, output, start=start, steps=steps, batch=batch, seed=seed, bf16=bf16, threads=threads)
    print(output)
