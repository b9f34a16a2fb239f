import random
from collections import Counter
from itertools import permutations

import pytest

from seqsg2sl_core import InputError, Layout, SceneGraph, sleu
from seqsg2sl_core.sleu import isomorphism as search
from seqsg2sl_core.sleu.isomorphism import isomorphism
from seqsg2sl_core.sleu.pairing import pair_objects


def shuffled(graph, rng):
    order = rng.sample(range(len(graph.objects)), len(graph.objects))
    links = [(order.index(s), p, order.index(o)) for s, p, o in graph.relationships]
    return SceneGraph([graph.objects[old] for old in order], rng.sample(links, len(links)))


def maps(partners, left, right):
    moved = Counter((partners[s], p, partners[o]) for s, p, o in left.relationships)
    same_names = all(left.objects[a] == right.objects[b] for a, b in partners.items())
    return same_names and len(set(partners.values())) == len(partners) and moved == Counter(right.relationships)


def first_by_brute_force(left, right):
    ours, theirs = ([i for i in range(len(g.objects)) if i not in g.lone_objects] for g in (left, right))
    candidates = (dict(zip(ours, order, strict=True)) for order in permutations(theirs) if len(ours) == len(theirs))
    return next((partners for partners in candidates if maps(partners, left, right)), None)


def flock(links):
    return SceneGraph(["sheep"] * (1 + max(map(max, links))), [(a, "by", b) for a, b in links])


def rings(sizes, hub=False):
    links, first = [], 1
    for size in sizes:
        links += [(first + at, first + (at + 1) % size) for at in range(size)]
        first += size
    return flock(links + [(0, node) for node in range(1, first) if hub])


def test_finds_the_first_isomorphism_in_listed_order():
    rng, found = random.Random(0), 0

    def draw(names, count):
        if count % 2:  # every object has the same degrees, so colours alone settle nothing
            return SceneGraph(names, [(a, "by", b) for a, b in enumerate(rng.sample(range(6), 6))])
        return SceneGraph(names, [(rng.randrange(6), rng.choice(["by", "by", "on"]), rng.randrange(6))] * 2
                          + [(rng.randrange(6), "by", rng.randrange(6)) for _ in range(count)])  # fmt: skip

    for _ in range(200):
        names, count = rng.choices(["sheep", "dog"], [9, 1], k=6), rng.randint(1, 6)
        left = draw(names, count)
        right = shuffled(left, rng) if rng.random() < 0.6 else draw(names, count)
        partners = isomorphism(left, right)
        assert partners == first_by_brute_force(left, right)
        found += partners is not None
    assert 100 < found < 180


@pytest.mark.parametrize(
    "graph",
    [
        flock([(0, leaf) for leaf in range(1, 300)]),
        flock([(2 * at, 2 * at + 1) for at in range(150)]),
        flock(list(permutations(range(15), 2))),
        flock([(node, node ^ (1 << bit)) for node in range(32) for bit in range(5)]),
        rings([3] * 20 + [6, 4, 2] * 3, hub=True),
        rings([100]),
    ],
    ids=["star", "couples", "complete", "cube", "rings on a hub", "ring"],
)
def test_symmetric_graphs_pair_with_little_search(graph, monkeypatch):
    monkeypatch.setattr(search, "_MAX_STEPS", 100_000)
    other = shuffled(graph, random.Random(1))
    assert maps(pair_objects(graph, other), graph, other)


@pytest.mark.parametrize("hub", [False, True])
def test_symmetric_graphs_that_differ_are_told_apart_with_little_search(hub, monkeypatch):
    monkeypatch.setattr(search, "_MAX_STEPS", 100_000)
    with pytest.raises(InputError, match="join different objects of one name"):
        pair_objects(rings([3] * 30 + [6], hub), rings([3] * 32, hub))


def test_a_search_that_runs_too_long_says_what_to_do(monkeypatch):
    monkeypatch.setattr(search, "_MAX_STEPS", 100)
    with pytest.raises(InputError, match="list both in the same order"):
        pair_objects(rings([30]), shuffled(rings([30]), random.Random(0)))


def test_swapped_lines_with_one_predicate_are_still_the_same_graph():
    links, boxes = [(0, "on", 1), (2, "on", 3)], [(0, 0, 1, 3), (0, 2, 4, 3), (6, 6, 2, 1), (0, 6, 9, 4)]
    first = Layout(SceneGraph(["man", "horse", "dog", "grass"], links), 10, 10, boxes)
    second = Layout(SceneGraph(["dog", "grass", "man", "horse"], links), 10, 10, boxes[2:] + boxes[:2])
    assert sleu(first, [second]) == 1


def test_objects_in_no_relationship_play_no_part():
    plain = Layout(SceneGraph(["cup", "table"], [(0, "on", 1)]), 10, 10, [(1, 1, 1, 1), (0, 2, 5, 5)])
    before = Layout(SceneGraph(["sun", "cup", "table"], [(1, "on", 2)]), 10, 10, [(8, 0, 1, 1), *plain.boxes])
    after = Layout(SceneGraph(["cup", "table", "sun"], [(0, "on", 1)]), 10, 10, [*plain.boxes, (8, 0, 1, 1)])
    assert {sleu(*pair) for pair in permutations([plain, before, after], 2)} == {1}


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ([(0, "on", 1)], r"differ: the prediction's relationship 2 \(cup:2, on, table\) has no partner in the ref"),
        ([(0, "on", 1), (2, "under", 1)], r"and the reference's relationship 2 \(cup:2, under, table\)"),
        ([(0, "on", 1), (0, "on", 1)], r"first at the prediction's relationship 2 \(cup:2, on, table\)"),
    ],
)
def test_different_graphs_name_the_first_difference(links, message):
    names = ["cup", "table", "cup"]
    with pytest.raises(InputError, match=message):
        pair_objects(SceneGraph(names, [(0, "on", 1), (2, "on", 1)]), SceneGraph(names, links))
