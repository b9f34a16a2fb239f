"""From a preset and a corpus to a checkpoint, afresh or by fine-tuning."""

import json
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from ..data import Corpus
from ..errors import InputError
from ..files import write_text
from ..models.checkpoint import Checkpoint, network_class, save_checkpoint
from .loop import fit
from .presets import PRESETS
from .team import processes

FINE_TUNING_RATE = 0.3  # of the preset's


def train(
    preset_name: str,
    corpus: Corpus,
    folder: Path,
    *,
    start: Checkpoint | None = None,
    steps: int | None = None,
    batch: int | None = None,
    seed: int = 0,
    bf16: bool | None = None,
    threads: int = 1,
) -> None:
    """Train into `folder`, or carry on the run that is there. `start` is fine-tuned, with the corpus's words added."""
    if preset_name not in PRESETS:
        raise InputError(f"there is no preset '{preset_name}'; choose from {', '.join(PRESETS)}")
    preset = PRESETS[preset_name]
    if start and start.architecture != preset.architecture:
        raise InputError(f"{start.folder} is a {start.architecture} model, which '{preset_name}' cannot fine-tune")
    for split in ("train", "val"):
        if not corpus.ids[split]:
            raise InputError(f"{corpus.folder}: the {split} split is empty")
    torch.set_num_threads(threads)
    if bf16 is None:
        bf16 = torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
    kind = network_class(preset.architecture)
    tasks = import_module(f".{preset.architecture}", __package__)
    with processes() as team:
        run = {"preset": preset_name, "start": start and start.folder.name, "corpus": corpus.fingerprint}
        _claim(folder, run | {"steps": steps, "batch": batch, "seed": seed})
        torch.manual_seed(seed)
        network = tasks.new_network(kind.Config(**(start.settings if start else preset.network)), corpus, start)
        if start:
            _inherit(network, start.load())
        record: dict[str, Any] = dict(run)
        for stage, schedule in preset.stages.items():
            schedule = replace(schedule, seed=seed, steps=steps or schedule.steps, batch=batch or schedule.batch)
            schedule = replace(schedule, warmup=min(schedule.warmup, 1 + schedule.steps // 5))
            if start:
                schedule = replace(schedule, learning_rate=schedule.learning_rate * FINE_TUNING_RATE)
            keep = partial(_keep, folder, preset.architecture, network, record, stage)
            state = folder / "state" / f"{stage}.safetensors"
            record[stage] = fit(tasks.TASKS[stage](network, corpus), schedule, team, state, keep, bf16)
        if team.rank == 0:  # again, as a kill may have come between two of the files
            save_checkpoint(folder, preset.architecture, network, record)


def _keep(folder: Path, architecture: str, network: Any, record: dict[str, Any], stage: str, figures: object) -> None:
    save_checkpoint(folder, architecture, network, record | {stage: figures})


def _claim(folder: Path, run: dict[str, Any]) -> None:
    """Never train over a checkpoint or another run."""
    path = folder / "state" / "run.json"
    if path.exists():
        if (begun := path.read_text(encoding="utf-8")) != json.dumps(run):
            raise InputError(f"{folder} holds another run ({begun}); repeat its options to resume, or use a new folder")
    elif (folder / "config.json").exists():
        raise InputError(f"{folder} already holds a checkpoint; train into a new folder")
    write_text(path, json.dumps(run))


def _inherit(network: Any, old: Any) -> None:
    """Copy the old weights. Where a weight has a row for each word, new words keep their fresh rows."""
    weights, rows, old_rows = network.state_dict(), network.word_rows(), old.word_rows()
    for name, value in old.state_dict().items():
        if name in rows:
            place = {word: index for index, word in enumerate(rows[name])}
            weights[name][[place[word] for word in old_rows[name]]] = value
        else:
            weights[name].copy_(value)
