"""`mason`'s knowledge of English, made ahead of time so that nothing is downloaded when it runs.

A text encoder gives each known word a vector, and each ordinary word beyond them its nearest known word. WordNet says
which words are nouns and verbs, and what they mean. Word frequencies keep out the rare ones that a typo could hit.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor
from tqdm import tqdm

from ..data import Corpus
from ..errors import InputError
from ..files import atomic
from ..models.checkpoint import read_neighbours, write_neighbours
from ..predicates import stemmed
from ..vocabulary import Vocabulary
from .words import wide_vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
STAND_IN_OBJECTS, STAND_IN_PREDICATES = 1100, 140  # only well-trained words stand in for others
_THINGS = {5, 6, 8, 13, 17, 18, 20}  # WordNet's files of animals, artifacts, body parts, food, nature, people, plants
_NEWER_NOUNS = "smartphone smartwatch hoverboard drone emoji webcam earbud lightsaber superhero spacesuit".split()
_PREPOSITIONS = """aboard amid amidst among amongst before after opposite past throughout toward towards up off without
    away_from far_from ahead_of across_from apart_from on_either_side_of in_between facing_away_from""".split()

Embed = Callable[[Sequence[str]], Tensor]


class Lexicon(NamedTuple):
    vocabulary: Vocabulary
    objects: Tensor  # a text vector for each word
    predicates: Tensor

    def save(self, folder: Path) -> None:
        write_neighbours(folder / "neighbours.json", self.vocabulary.neighbours())
        words = json.dumps([self.vocabulary.objects, self.vocabulary.predicates])
        with atomic(folder / "lexicon.safetensors") as draft:
            save_file({"objects": self.objects, "predicates": self.predicates}, draft, {"words": words})

    @classmethod
    def open(cls, folder: Path) -> "Lexicon":
        with safe_open(folder / "lexicon.safetensors", "pt") as file:
            objects, predicates = json.loads(file.metadata()["words"])
            vocabulary = Vocabulary(objects, predicates, neighbours=lambda: read_neighbours(folder / "neighbours.json"))
            return cls(vocabulary, file.get_tensor("objects"), file.get_tensor("predicates"))


class _Sense(NamedTuple):
    words: list[str]
    file: int
    parents: list[str]
    gloss: str
    proper: bool


def build_lexicon(
    corpus: Corpus, wordnet: Path, embed: Embed, frequency: Callable[[str], float], width: int
) -> Lexicon:
    """`frequency` gives a word's Zipf frequency, and `width` is that of the vectors."""
    if not (wordnet / "data.noun").is_file():
        raise InputError(f"{wordnet}: has no data.noun; give the folder of WordNet 3's database files")
    known = wide_vocabulary(corpus, None)
    objects, predicates = embed(known.objects), embed(known.predicates)
    neighbours = {
        "objects": _nearest_objects(known, objects, corpus, wordnet, embed, frequency),
        "predicates": _nearest_predicates(known, predicates, corpus, wordnet, embed, frequency),
    }
    vocabulary = Vocabulary(known.objects, known.predicates, neighbours=lambda: neighbours)
    return Lexicon(vocabulary, _reduced(objects, width), _reduced(predicates, width))


def text_encoder() -> tuple[Embed, Callable[[str], float]]:
    """The pretrained encoder, and word frequencies."""
    try:
        from transformers import AutoModel, AutoTokenizer
        from wordfreq import zipf_frequency
    except ImportError as error:
        raise InputError(f'this needs {error.name}; in the project\'s folder, run pip install ".[lexicon]"') from None
    tokenizer, model = (
        AutoTokenizer.from_pretrained(ENCODER),
        AutoModel.from_pretrained(ENCODER, use_kernels=False).eval(),
    )

    @torch.no_grad()
    def embed(texts: Sequence[str]) -> Tensor:
        vectors = torch.zeros(len(texts), model.config.hidden_size)
        for part in tqdm(torch.tensor([len(text) for text in texts]).argsort().split(128), disable=None, leave=False):
            batch = tokenizer(
                [texts[i] for i in part], padding=True, truncation=True, max_length=24, return_tensors="pt"
            )
            vectors[part] = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        return torch.nn.functional.normalize(vectors)

    return embed, lambda word: zipf_frequency(word, "en")


def _nearest_objects(
    known: Vocabulary, vectors: Tensor, corpus: Corpus, wordnet: Path, embed: Embed, frequency: Callable[[str], float]
) -> dict[str, str]:
    """Nearness counts the word, its definition, and whether the known word is a kind that it belongs to."""
    senses, meanings = _senses(wordnet / "data.noun"), dict(_index(wordnet / "index.noun"))
    main = {}
    for word, keys in meanings.items():
        common = [key for key in keys if not senses[key].proper]
        if common:
            main[word] = next((key for key in common[:3] if senses[key].file in _THINGS), common[0])
    counts = np.bincount(corpus.split("train").arrays["names"])
    captions = [name for name, count in zip(corpus.names, counts, strict=False) if count >= 5 and frequency(name) >= 3]
    nouns = [word for word in main if frequency(word) >= (1.5 if senses[main[word]].file in _THINGS else 2.8)]
    nouns = [word for word in dict.fromkeys(nouns + captions + _NEWER_NOUNS) if word.isalpha() and len(word) > 2]
    nouns = [word for word in nouns if not known.match_object(word)]
    glosses = [senses[main[word]].gloss if word in main and word not in _NEWER_NOUNS else word for word in nouns]

    targets = known.objects[:STAND_IN_OBJECTS]
    keys = [main.get(word) for word in targets]
    files = torch.tensor([senses[key].file if key else -1 for key in keys])
    scores = (embed(nouns) + embed(glosses)) @ vectors[: len(targets)].T - 0.035 * torch.arange(
        20, 20 + len(targets)
    ).log()
    owners: dict[str | None, list[int]] = {}
    for column, key in enumerate(keys):
        owners.setdefault(key, []).append(column)
    for row, word in enumerate(nouns):
        if word in main and word not in _NEWER_NOUNS:
            scores[row] += 0.15 * (files == senses[main[word]].file)
            level = [main[word]]
            for bonus in (0.45, 0.35, 0.3, 0.25, 0.2, 0.15):
                scores[row, [column for key in level for column in owners.get(key, ())]] += bonus
                level = [parent for key in level for parent in senses[key].parents]
    return {word: targets[column] for word, column in zip(nouns, scores.argmax(1).tolist(), strict=True)}


def _nearest_predicates(
    known: Vocabulary, vectors: Tensor, corpus: Corpus, wordnet: Path, embed: Embed, frequency: Callable[[str], float]
) -> dict[str, str]:
    """Keys are stemmed. A verb before a known preposition needs no entry, as the preposition stands in for both."""
    verbs = [word for word, _ in _index(wordnet / "index.verb") if word.isalpha() and frequency(word) >= 2.6]
    counts = np.bincount(corpus.split("train").arrays["relationships"][:, 1])
    captions = [
        text
        for text, count in zip(corpus.predicates, counts, strict=False)
        if count >= 3 and " " in text and all(word.isalpha() and frequency(word) >= 3.3 for word in text.split())
    ]
    texts = [word.replace("_", " ") for word in _PREPOSITIONS] + [f"{verb.removesuffix('e')}ing" for verb in verbs]
    texts = [text for text in texts + captions if not known.match_predicate(text)]
    targets = known.predicates[:STAND_IN_PREDICATES]
    scores = embed(texts) @ vectors[: len(targets)].T - 0.03 * torch.arange(5, 5 + len(targets)).log()
    nearest = {stemmed(text): targets[column] for text, column in zip(texts, scores.argmax(1).tolist(), strict=True)}
    return {
        key: word for key, word in nearest.items() if key.partition(" ")[2] not in known.predicates or key[-3:] == " by"
    }


def _reduced(vectors: Tensor, width: int) -> Tensor:
    """The main components, scaled to a variance of about 1."""
    centred = vectors - vectors.mean(0)
    main = centred @ torch.linalg.svd(centred).Vh[:width].T
    return (main / main.std()).contiguous()


def _records(path: Path) -> Iterator[str]:
    return (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" "))


def _index(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each word with its senses, commonest first."""
    for fields in map(str.split, _records(path)):
        yield fields[0].replace("_", " "), fields[-int(fields[2]) :]


def _senses(path: Path) -> dict[str, _Sense]:
    senses = {}
    for line in _records(path):
        head, _, gloss = line.partition(" | ")
        key, file, _, count, *rest = head.split()
        parents = [rest[index + 1] for index, field in enumerate(rest) if field == "@"]
        senses[key] = _Sense(rest[: 2 * int(count, 16) : 2], int(file), parents, gloss.split(";")[0], "@i" in rest)
    return senses
