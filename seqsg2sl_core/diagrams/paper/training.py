"""Train one of the paper's networks (section 4.2), for nodes or for whole graphs."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from sklearn.metrics import f1_score
from sklearn.utils.class_weight import compute_class_weight

from .graphs import Graph
from .networks import Batch, Network

NODE_PATIENCE, GRAPH_PATIENCE = 25, 15


class Hyperparameters(NamedTuple):
    learning_rate: float
    batch_size: int
    hidden: int
    l2: float


class Task(NamedTuple):
    """Graphs and what to predict: for each, one class a node or, if `pooled`, a single class."""

    graphs: Sequence[Graph]
    targets: Sequence[np.ndarray]
    classes: int
    pooled: bool

    def batch(self, indices: Sequence[int] | np.ndarray) -> Batch:
        return Batch.of([self.graphs[i] for i in indices])

    def truth(self, indices: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.concatenate([self.targets[i] for i in indices])


def balanced_weights(truth: np.ndarray, classes: int) -> torch.Tensor:
    """samples / (classes present * samples of the class), and 0 for a class with none."""
    weights, present = np.zeros(classes, dtype=np.float32), np.unique(truth)
    weights[present] = compute_class_weight("balanced", classes=present, y=truth)
    return torch.from_numpy(weights)


@torch.no_grad()
def probabilities(network: Network, batch: Batch) -> np.ndarray:
    return network(batch).softmax(1).numpy()


def fit(
    name: str,
    task: Task,
    train: Sequence[int],
    validation: Sequence[int],
    settings: Hyperparameters,
    epochs: int,
    seed: int,
) -> tuple[Network, float]:
    """The network at its best epoch, and its macro F1 on the validation graphs there."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = Network(name, task.graphs[0].features.shape[1], settings.hidden, task.classes, task.pooled)
    optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate, weight_decay=settings.l2, fused=True)
    loss = torch.nn.CrossEntropyLoss(balanced_weights(task.truth(train), task.classes))
    held_out, held_out_truth = task.batch(validation), task.truth(validation)
    best_score, best_epoch, best_state = -1.0, 0, network.state_dict()
    for epoch in range(epochs):
        order = random.permutation(train)
        for indices in np.split(order, range(settings.batch_size, len(order), settings.batch_size)):
            optimiser.zero_grad()
            loss(network(task.batch(indices)), torch.from_numpy(task.truth(indices))).backward()
            optimiser.step()
        score = f1_score(held_out_truth, probabilities(network, held_out).argmax(1), average="macro", zero_division=0)
        if score > best_score:
            best_score, best_epoch, best_state = score, epoch, deepcopy(network.state_dict())
        elif epoch - best_epoch >= (GRAPH_PATIENCE if task.pooled else NODE_PATIENCE):
            break
    network.load_state_dict(best_state)
    return network, best_score
