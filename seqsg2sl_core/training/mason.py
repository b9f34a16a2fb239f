"""Training `mason`: first the distribution of BACS words, and then the planner, against layouts drawn from it."""

from dataclasses import replace
from random import Random

from torch import Tensor

from ..data import Corpus
from ..models.checkpoint import Checkpoint
from ..models.mason.network import MasonConfig, MasonNetwork
from .lexicon import Lexicon
from .loop import Task
from .planner import PlannerTask
from .views import View, Views, tensors
from .words import wide_vocabulary


def new_network(config: MasonConfig, corpus: Corpus, start: Checkpoint | None) -> MasonNetwork:
    """Text vectors come from the corpus's own lexicon, or else from the model being tuned or the shipped one."""
    if not start and (corpus.folder / "lexicon.safetensors").exists():
        lexicon = Lexicon.open(corpus.folder)
    else:
        source = (start or Checkpoint.open("mason")).load()
        lexicon = Lexicon(source.vocabulary, source.encoder.names.vectors, source.encoder.predicates.vectors[1:])
    words, english = wide_vocabulary(corpus, start.vocabulary if start else None), lexicon.vocabulary
    kept = {"objects": words.object_ids, "predicates": words.predicate_ids}
    neighbours = {
        kind: {word: known for word, known in table.items() if known in kept[kind]}
        for kind, table in english.neighbours().items()
    }
    network = MasonNetwork(config, replace(words, neighbours=lambda: neighbours))
    for row, name in enumerate(words.objects):
        if match := english.match_object(name):
            network.encoder.names.vectors[row] = lexicon.objects[english.object_ids[match.word]]
    for row, predicate in enumerate(words.predicates, 1):
        if match := english.match_predicate(predicate):
            network.encoder.predicates.vectors[row] = lexicon.predicates[english.predicate_ids[match.word]]
    return network


class PlacerTask(Task):
    """Maximum likelihood of each view's aspect and boxes."""

    def __init__(self, network: MasonNetwork, corpus: Corpus) -> None:
        super().__init__()
        self.network = network.requires_grad_(True)
        network.planner.requires_grad_(False)
        self.views, held_out = (Views(corpus, split, network.vocabulary) for split in ("train", "val"))
        random = Random(0)
        self.validation = held_out.listed(), [held_out.draw(random, 0, as_typed=True) for _ in held_out.photos]

    def forward(self, random: Random, scenes: int) -> Tensor:
        return self._loss([self.views.draw(random, benchmark_share=0.12, as_typed=False) for _ in range(scenes)])

    def validate(self) -> dict[str, float]:
        benchmark, wide = (self._loss(views).item() for views in self.validation)
        return {"loss": (benchmark + wide) / 2, "benchmark": benchmark, "wide": wide}

    def _loss(self, views: list[View]) -> Tensor:
        """Nats an object."""
        graphs, imgar, cells = tensors(views, self.device)
        placer, encoded = self.network.placer, self.network.encoder(graphs)
        boxes = placer.given(placer.context(encoded, graphs), graphs, cells, imgar).log_probability(cells)
        return -(boxes.sum() + placer.aspects(encoded, graphs).gather(1, imgar[:, None]).sum()) / len(cells)


TASKS = {"placer": PlacerTask, "planner": PlannerTask}
