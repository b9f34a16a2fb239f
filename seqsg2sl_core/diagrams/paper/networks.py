"""The paper's four networks (section 4.1). Graphs arrive with their self-loops."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import GATConv, GCNConv, SAGEConv, SGConv, global_mean_pool
from torch_geometric.nn.aggr import Aggregation

from .graphs import Graph

_DEGREE_BANDS = (4, 32)  # nodes of like degree are padded together


class Batch(NamedTuple):
    """Several graphs as one."""

    features: Tensor  # [nodes, features]
    edges: Tensor  # [2, edges]
    graph_of: Tensor  # [nodes]

    @classmethod
    def of(cls, graphs: Sequence[Graph]) -> "Batch":
        counts = [len(graph.features) for graph in graphs]
        starts = np.cumsum([0, *counts[:-1]])
        return cls(
            torch.from_numpy(np.vstack([graph.features for graph in graphs])),
            torch.from_numpy(np.hstack([graph.edges + start for graph, start in zip(graphs, starts, strict=True)])),
            torch.from_numpy(np.repeat(np.arange(len(graphs)), counts)),
        )


class LstmAggregation(Aggregation):
    """The LSTM's state after a node's last neighbour. Edges must be sorted by target, and every node must have one.

    torch_geometric's own pads each node to the batch's highest degree and reads the state after the padding, which
    is slower and makes a prediction depend on the other graphs in its batch.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width)

    def forward(self, x: Tensor, index: Tensor, *_: Any, **__: Any) -> Tensor:
        degree = np.bincount(index.numpy())
        first = degree.cumsum() - degree
        band = np.searchsorted(_DEGREE_BANDS, degree)
        states = []
        for nodes in (np.flatnonzero(band == value) for value in np.unique(band)):
            last = degree[nodes] - 1
            rows = first[nodes] + np.minimum(np.arange(last.max() + 1)[:, None], last)  # [steps, nodes]
            output, _state = self.lstm(x.index_select(0, torch.from_numpy(rows.ravel())).view(*rows.shape, -1))
            states.append(output.flatten(0, 1).index_select(0, torch.from_numpy(last * len(nodes) + range(len(nodes)))))
        return torch.cat(states).index_select(0, torch.from_numpy(band.argsort(kind="stable").argsort()))


_HEADS = 2
_LAYERS: dict[str, Callable[[int, int], nn.Module]] = {
    "GAT": lambda inputs, outputs: GATConv(inputs, outputs, heads=_HEADS, add_self_loops=False),
    "GCN": lambda inputs, outputs: GCNConv(inputs, outputs, add_self_loops=False),
    "SAGE": lambda inputs, outputs: SAGEConv(inputs, outputs, aggr=LstmAggregation(inputs)),
}


class Network(nn.Module):
    """Two graph layers with ReLU and a dense layer, or one SGC layer alone. Returns logits.

    With `pooled`, a graph is the mean of its nodes, and there is one row a graph.
    """

    def __init__(self, name: str, inputs: int, hidden: int, classes: int, pooled: bool) -> None:
        super().__init__()
        self.pooled = pooled
        if name == "SGC":
            self.layers = nn.ModuleList([SGConv(inputs, classes, K=2, add_self_loops=False)])
            self.activation: nn.Module = nn.Identity()
            self.dense: nn.Module = nn.Identity()
        else:
            width = hidden * _HEADS if name == "GAT" else hidden
            self.layers = nn.ModuleList([_LAYERS[name](inputs, hidden), _LAYERS[name](width, hidden)])
            self.activation, self.dense = nn.ReLU(), nn.Linear(width, classes)

    def forward(self, batch: Batch) -> Tensor:
        x = batch.features
        for layer in self.layers:
            x = self.activation(layer(x, batch.edges))
        return self.dense(global_mean_pool(x, batch.graph_of) if self.pooled else x)
