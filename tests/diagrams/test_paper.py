from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import optuna
import pytest
import torch

from seqsg2sl_core.diagrams import diagram_from_json, read_dataset
from seqsg2sl_core.diagrams.paper import experiment, tables, training
from seqsg2sl_core.diagrams.paper.experiment import NETWORKS, Column, Experiment
from seqsg2sl_core.diagrams.paper.graphs import ai2d_edges, layout_features, paper_graph
from seqsg2sl_core.diagrams.paper.networks import Batch, LstmAggregation, Network
from seqsg2sl_core.diagrams.paper.protocol import Budget, shuffled_split
from seqsg2sl_core.diagrams.paper.search import search

TINY = Budget(runs=1, trials=1, epochs=1, search_splits=1)
torch.set_num_threads(1)


@pytest.fixture(scope="module")
def samples(dataset):
    return read_dataset(dataset)


@pytest.fixture(scope="module")
def graphs(samples):
    return [paper_graph(sample, "AI2D") for sample in samples]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"rectangle": [[10, 20], [19, 24]]}, (0.145, 0.44, 50 / 5000, 1)),
        ({"rectangle": [[10, 20], [10, 20]]}, (0.1, 0.4, 1 / 5000, 1)),
        ({"polygon": [[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]]}, (1 / 12, 1 / 6, 0.06, 300 / 350)),
        ({"polygon": [[0, 0], [10, 10], [20, 20]]}, (0.1, 0.2, 0, 1)),
        ({}, (0, 0, 0, 0)),
    ],
)
def test_the_four_features(record, expected):
    (element,) = diagram_from_json({"imageConsts": {"X": record}}).elements
    assert layout_features(element, (100, 50)) == pytest.approx(expected)


def test_a_relationship_runs_through_the_arrow_and_its_head(example):
    def edges(name):
        diagram = diagram_from_json(example(name))
        return {f"{diagram.elements[a].id}-{diagram.elements[b].id}" for a, b in ai2d_edges(diagram)}

    assert edges("life-cycle") > {"B0-A0", "A0-H0", "H0-B1", "T0-I0"}
    assert "A0-B1" not in edges("life-cycle")
    assert edges("plant-parts") > {"T1-A0", "A0-B0"}


def test_connectivity_adds_edges_in_their_stored_direction(samples):
    grouping, both = ({*map(tuple, paper_graph(samples[0], name).edges.T.tolist())} for name in ("G", "G+C"))
    ids = [element.id for element in samples[0].rst.elements]
    assert both - grouping == {(ids.index("T1"), ids.index("B0"))}
    assert grouping == {(b, a) for a, b in grouping} > {(i, i) for i in range(len(ids))}


def test_lstm_aggregation_is_an_lstm_over_each_nodes_neighbours():
    torch.manual_seed(0)
    aggregation, degrees = LstmAggregation(3), [1, 40, 3, 7, 4, 2, 33, 5]
    messages = torch.randn(sum(degrees), 3)
    expected = torch.stack([aggregation.lstm(own)[0][-1] for own in messages.split(degrees)])
    torch.testing.assert_close(
        aggregation(messages, torch.arange(8).repeat_interleave(torch.tensor(degrees))), expected
    )


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("pooled", [False, True])
def test_a_prediction_does_not_depend_on_its_batch(graphs, name, pooled):
    network = Network(name, 4, 6, 5, pooled)
    torch.testing.assert_close(network(Batch.of(graphs[:3])), torch.cat([network(Batch.of([g])) for g in graphs[:3]]))


def test_class_weights_are_balanced():
    assert training.balanced_weights(np.array([0, 0, 0, 2]), 3).tolist() == pytest.approx([4 / 6, 0, 2])


def test_training_learns_and_returns_its_best_epoch(graphs):
    task = training.Task(graphs, [graph.types for graph in graphs], 5, pooled=False)
    settings = training.Hyperparameters(0.01, 3, 16, 1e-5)
    network, best = training.fit("SAGE", task, range(12), range(12, 21), settings, epochs=15, seed=0)
    predicted = training.probabilities(network, task.batch(range(12, 21))).argmax(1)
    assert tables.METRICS["Macro F1"](task.truth(range(12, 21)), predicted) == best > 0.8


@pytest.mark.parametrize(("pooled", "epochs"), [(False, 26), (True, 16)])
def test_training_stops_when_macro_f1_stalls(graphs, monkeypatch, pooled, epochs):
    seen = []
    monkeypatch.setattr(training, "f1_score", lambda *_, **__: seen.append(1) or 0.5)
    task = training.Task(graphs, [g.types[: 1 if pooled else None] for g in graphs], 5, pooled)
    training.fit("SGC", task, [0], [1], training.Hyperparameters(0.01, 4, 5, 0), epochs=100, seed=0)
    assert len(seen) == epochs


def test_splits_are_the_papers():
    split = shuffled_split(1000, 0, 0)
    assert [*map(len, split), *map(len, shuffled_split(1000, 0, 0, search=True))] == [850, 75, 75, 850, 150, 0]
    assert sorted(split.train + split.validation + split.test) == list(range(1000))
    assert split != shuffled_split(1000, 0, 1)


def test_a_search_resumes_and_workers_share_it():
    storage, tried = optuna.storages.InMemoryStorage(), []

    def worker(trials):
        study = optuna.create_study(storage=storage, study_name="s", direction="maximize", load_if_exists=True)
        return search(
            study, lambda settings, _: tried.append(settings) or -settings.hidden, Budget(trials=trials), True, 0
        )

    worker(4)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(worker, [12, 12])
    assert first == second
    assert len(set(tried)) == len(tried) in (12, 13)
    assert all(4 <= s.batch_size <= 32 and 5 <= s.hidden <= 30 and 1e-4 <= s.learning_rate <= 1e-2 for s in tried)


def test_no_test_diagram_reaches_the_node_model_that_feeds_a_graph_classifier(samples, tmp_path, monkeypatch):
    fits = []

    def spy(name, task, train, validation, *rest):
        network, score = training.fit(name, task, train, validation, *rest)
        fits.append((task, {*train, *validation}, network))
        return network, score

    monkeypatch.setattr(experiment, "fit", spy)
    study = Experiment(samples, tmp_path, TINY)
    column = Column("ai2d", "AI2D", "GCN")
    study.settings(column)
    for number in range(3):
        fits.clear()
        study._result(column, number)
        (node_task, node_seen, node_model), (graph_task, graph_seen, _) = fits
        test = shuffled_split(len(samples), 0, number).test
        assert (node_seen | graph_seen).isdisjoint(test)
        softmax = training.probabilities(node_model, node_task.batch(test))
        np.testing.assert_allclose(graph_task.batch(test).features, softmax, atol=1e-6)


def test_the_whole_experiment_fills_every_table_and_resumes(samples, tmp_path, monkeypatch):
    monkeypatch.setattr(experiment, "LABEL_SETS", ("coarse",))
    study = Experiment(samples, tmp_path, TINY)
    scores = tables.score(study.run())
    text = tables.markdown(study, scores)
    assert len(scores) == 2 * (4 * 3 + 3 * 2 + 1)
    assert all(f"## Table {number}" in text for number in (3, 4, 5, 6))
    assert "| GAT AI2D | GAT G | GAT G+C | GCN AI2D |" in text
    assert scores["coarse", "AI2D", "shipped"]["Accuracy"] == [1]

    monkeypatch.setattr(experiment, "fit", None)
    again = Experiment(samples, tmp_path, TINY)
    assert tables.record(again, tables.score(again.run())) == tables.record(study, scores)
    assert Experiment(samples, tmp_path, replace(TINY, runs=2)).folder == study.folder
    assert Experiment(samples[1:], tmp_path, TINY).folder != study.folder


def test_marks_of_significance():
    low, middle, high = ([base + step / 100 for step in range(8)] for base in (0.2, 0.5, 0.8))
    scores = {"AI2D": low, "G": high, "G+C": middle}
    assert [tables.marks(scores, graph) for graph in scores] == ["", "*+", ""]
    scores = {"AI2D": high, "G": low, "G+C": low}
    assert [tables.marks(scores, graph) for graph in scores] == ["*", "", ""]
    assert tables.p_value(low, high) == pytest.approx(2 / 12870)  # 2 of the C(16, 8) orders are as extreme
