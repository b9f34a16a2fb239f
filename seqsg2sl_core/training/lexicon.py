"""`mason`'s knowledge of English, made ahead of time so that nothing is downloaded when it runs.

A text encoder gives each known word a vector, and each ordinary word beyond them its nearest known word. WordNet says
which words are nouns and verbs, and what they mean. Word frequencies keep out the rare ones that a typo could hit.
"""

import json
import re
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
from ..models.neighbours import read_neighbours, write_neighbours
from ..predicates import stemmed
from ..vocabulary import Vocabulary
from .words import wide_vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
STAND_IN_OBJECTS, STAND_IN_PREDICATES = 1100, 140  # only well-trained words stand in for others
_THINGS = {5, 6, 8, 13, 17, 18, 20}  # WordNet's files of animals, artifacts, body parts, food, nature, people, plants
_ANIMALS, _PEOPLE = 5, 18
# A doctor is no more a woman than a man, so these stand in only where a definition has one of them.
_GENDERED = re.compile(r"\b((wo)?m[ae]n|(fe)?male|boy|girl|lady|guy|wife|husband)\b")
_BROAD_KINDS = {"animal", "person", "vehicle", "plant", "food", "clothing", "furniture", "structure"}
# These have no usual shape, or are mostly seen in another sense, so they stand in for nothing.
_VAGUE = set(
    "character dresser object item thing body symbol color area part piece mouse bat trunk string seal young".split()
)
# Everyday words that WordNet lacks, or defines first in another sense, each with a word for the kind of thing it is.
_KINDS_OF = {
    "smartphone": "phone", "smartwatch": "watch", "hoverboard": "skateboard", "drone": "aircraft", "emoji": "logo",
    "webcam": "camera", "earbud": "earphone", "lightsaber": "sword", "superhero": "man", "spacesuit": "suit",
    "wizard": "man", "robot": "person", "zombie": "person", "snowman": "statue", "spaceship": "aircraft",
    "rocket": "aircraft", "ufo": "aircraft", "rainbow": "cloud", "galaxy": "cloud", "trophy": "cup",
    "vampire": "person", "teacher": "person", "doctor": "person",
}  # fmt: skip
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
    lemma: str
    file: int
    parents: list[str]
    gloss: str
    ordinary: bool  # neither a proper name nor an insult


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
    """Nearness adds that of the words, that of the definition, and how much of their kinds the two have in common."""
    senses = _senses(wordnet / "data.noun")
    usual = {word: key for word, keys in _index(wordnet / "index.noun") if (key := _usual_sense(word, keys, senses))}
    counts = np.bincount(corpus.split("train").arrays["names"])
    nouns = [word for word, key in usual.items() if frequency(word) >= (1.5 if senses[key].file in _THINGS else 2.8)]
    nouns += [name for name, count in zip(corpus.names, counts, strict=False) if count >= 5 and frequency(name) >= 3]
    nouns = [word for word in dict.fromkeys([*nouns, *_KINDS_OF]) if word.isalpha() and len(word) > 2]
    nouns = [word for word in nouns if not known.match_object(word)]
    usual |= {word: usual[kind] for word, kind in _KINDS_OF.items()}
    targets = [word for word in known.objects[:STAND_IN_OBJECTS] if word not in _VAGUE]

    meanings = embed([_KINDS_OF.get(word, word) for word in nouns]) + embed(
        [senses[usual[word]].gloss if word in usual else word for word in nouns]
    )
    scores = meanings @ vectors[[known.object_ids[word] for word in targets]].T
    scores -= 0.05 * torch.arange(20, 20 + len(targets)).log()
    target_kinds = [_kinds(usual.get(word), senses) for word in targets]
    has_kind = {kind: torch.tensor([kind in kinds for kinds in target_kinds]) for kind in set().union(*target_kinds)}
    people = torch.tensor([word in usual and senses[usual[word]].file == _PEOPLE for word in targets])
    gendered = torch.tensor([bool(_GENDERED.search(word)) for word in targets])
    depths = torch.tensor([len(kinds) for kinds in target_kinds])
    for row, word in enumerate(nouns):
        kinds = _kinds(usual.get(word), senses)
        scores[row] += 1.3 * sum(has_kind[kind] for kind in kinds & has_kind.keys()) / (len(kinds) + depths + 1)
        if word in usual and senses[usual[word]].file == _PEOPLE:  # beings of legend too, which are no kind of person
            scores[row] += 0.1 * people - 0.3 * gendered * (not _GENDERED.search(senses[usual[word]].gloss))
        for kind in kinds & has_kind.keys():
            if senses[kind].lemma in _BROAD_KINDS:
                scores[row] += 0.3 * has_kind[kind]
    return {word: targets[column] for word, column in zip(nouns, scores.argmax(1).tolist(), strict=True)}


def _usual_sense(word: str, keys: list[str], senses: dict[str, _Sense]) -> str | None:
    """Of a word's first senses, prefer a thing, then one that it is the main word for, then an animal."""

    def fit(key: str) -> tuple[bool, bool, bool]:
        return senses[key].file in _THINGS, senses[key].lemma == word, senses[key].file == _ANIMALS

    return max([key for key in keys if senses[key].ordinary][:4], key=fit, default=None)


def _kinds(key: str | None, senses: dict[str, _Sense]) -> set[str]:
    """A sense, and all that it is a kind of."""
    return {key}.union(*(_kinds(parent, senses) for parent in senses[key].parents)) if key else set()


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
        key, file, *rest = head.split()
        parents = [rest[index + 1] for index, field in enumerate(rest) if field == "@"]
        ordinary = "@i" not in rest and not re.search("offensive|slur|obscene|disparaging|derogatory", gloss)
        senses[key] = _Sense(rest[2].replace("_", " ").lower(), int(file), parents, gloss.split(";")[0], ordinary)
    return senses
