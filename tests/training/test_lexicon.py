import pytest
import torch

from seqsg2sl_core import InputError
from seqsg2sl_core.training.lexicon import Lexicon, build_lexicon
from seqsg2sl_core.training.wordnet import WordNet

# A word, its file in WordNet, and its parent. The second 'mustang' is a car.
SENSES = [
    ("animal", 5, None), ("man", 18, None), ("glorp", 5, 0), ("mustang", 6, None), ("mustang", 5, 0), ("drone", 5, 0),
    ("aircraft", 6, None), ("quagga", 5, 0),
]  # fmt: skip


@pytest.fixture
def wordnet(tmp_path, monkeypatch):
    """A database of SENSES, written in WordNet's format."""
    monkeypatch.setattr("seqsg2sl_core.training.nearest_words._KINDS_OF", {"drone": "aircraft"})
    data, index = ["  a licence"], {}
    for key, (word, file, parent) in enumerate(SENSES):
        pointers = "000" if parent is None else f"001 @ {parent} n 0000"
        data.append(f"{key} {file} n 01 {word} 0 {pointers} | some {word}; an example")
        index.setdefault(word, []).append(str(key))
    (tmp_path / "data.noun").write_text("\n".join(data))
    (tmp_path / "index.noun").write_text("\n".join(f"{w} n {len(keys)} {' '.join(keys)}" for w, keys in index.items()))
    (tmp_path / "index.verb").write_text("hover v 1 9")
    return WordNet(tmp_path)


def test_a_noun_takes_its_sense_as_an_animal_and_knows_its_kinds(wordnet, tmp_path):
    assert wordnet.kinds(wordnet.nouns["mustang"]) == {"4", "0"}
    with pytest.raises(InputError, match=r"has no data\.noun"):
        WordNet(tmp_path / "absent")


def test_where_texts_tell_nothing_a_word_takes_a_known_one_of_its_kind(wordnet, invented_corpus, tmp_path):
    def embed(texts):
        return torch.randn(len(texts), 8, generator=torch.Generator().manual_seed(0)) / 1000

    build_lexicon(invented_corpus, wordnet, embed, lambda word: 0 if word == "quagga" else 4, width=2).save(tmp_path)
    lexicon = Lexicon.open(tmp_path)
    words = lexicon.vocabulary
    assert words.match_object("mustangs") == ("glorp", False)
    assert words.match_object("quagga") is None  # so rare that it may be a typo
    assert not words.match_predicate("hovers").exact
    assert lexicon.objects.shape == (len(words.objects), 2)
