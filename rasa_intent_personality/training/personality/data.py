"""People's sentences and labels as arrays, with everything that is frozen computed once."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from ...dialogue import Person
from ...errors import InputError
from ...personality.features import block_summary
from ...personality.sentences import Sentence, in_blocks, read_sentences, unseen
from ...reading.reader import Reader
from ...reading.vocabulary import Vocabulary
from ..encodings import encode_prose
from ..layers import over_ragged
from .han import HanConfig, SentenceEncoder
from .lexicon import category_table, read_lexicon


@dataclass(frozen=True)
class Start:
    """What a personality model is built on. Without transfer, only the sentence encoder's word table is used."""

    vocabulary: Vocabulary
    sentence: SentenceEncoder
    own_language_only: bool = True  # the vocabulary is large enough to tell another language by


@dataclass(frozen=True)
class Block:
    sentences: np.ndarray  # rows of PeopleData's sentence arrays
    share: float  # of the person's words
    distinct: np.ndarray
    mean: np.ndarray
    extra: np.ndarray  # lexicon shares, then the person's numeric columns


def _readable(
    corpora: Mapping[str, Sequence[Person]], known: Container[str] | None
) -> tuple[list[Person], list[list[Sentence]], list[int], list[int]]:
    """The people who have sentences that count, those sentences, and each person's corpus.

    Last come the places of these sentences among all that were found, repeats and foreign ones included.
    """
    people, written, corpus, rows, first = [], [], [], [], 0
    for number, members in enumerate(corpora.values()):
        for person in members:
            found = [sentence for text in person.texts for sentence in read_sentences(text, Reader(), known)]
            if counted := [sentence for sentence in unseen(found)[0] if not sentence.foreign]:
                people.append(person)
                written.append(counted)
                corpus.append(number)
                places = {id(sentence): place for place, sentence in enumerate(found, start=first)}
                rows += [places[id(sentence)] for sentence in counted]
            first += len(found)
    return people, written, corpus, rows


class PeopleData:
    def __init__(self, corpora: Mapping[str, Sequence[Person]], start: Start, config: HanConfig, work: Path) -> None:
        known = start.vocabulary.rows if start.own_language_only else None
        people, self.written, corpus, rows = _readable(corpora, known)
        self.names, self.corpus = list(corpora), np.array(corpus, dtype=int)
        if np.bincount(self.corpus, minlength=len(corpora)).min() < 20:
            raise InputError("Training needs at least 20 people who have labels and readable text.")
        self.traits = list(people[0].traits)
        self.labels = np.array([[person.traits[trait] for trait in self.traits] for person in people], np.float32)
        self.binary = np.array([np.isin(self.labels[self.corpus == c], (0, 1)).all() for c in range(len(corpora))])
        self.words = np.array([sum(sentence.words for sentence in written) for written in self.written])

        names = list(dict.fromkeys(name for person in people for name in person.features)) if config.columns else []
        columns = np.array([[person.features.get(name, np.nan) for name in names] for person in people], np.float32)
        self.column_means = dict(zip(names, np.nanmean(columns, axis=0).tolist()))
        self.columns = np.where(np.isnan(columns), np.nanmean(columns, axis=0), columns)
        lexicon = read_lexicon(Path(config.lexicon)) if config.lexicon else {}
        self.categories = category_table(lexicon, start.vocabulary.words)

        self._first = np.cumsum([0, *map(len, self.written)])
        self.ids = [start.vocabulary.ids(sentence.tokens) for written in self.written for sentence in written]
        self.encoded = self.pretrained = np.zeros((len(rows), 0), np.float16)
        if config.encoder:
            texts = [text for members in corpora.values() for person in members for text in person.texts]
            self.encoded = encode_prose(Reader.load(config.encoder), texts, work)[rows]
        if config.transfer == "hypercolumn":
            with torch.no_grad():
                parts = (self.ids[i : i + 2000] for i in range(0, len(rows), 2000))
                read = [over_ragged(start.sentence.eval(), part, torch.device("cpu")) for part in parts]
            self.pretrained = torch.cat(read).half().numpy()
        self.whole = [self.blocks(person) for person in range(len(people))]

    def blocks(self, person: int, limit: int | None = None) -> list[Block]:
        """The person's blocks, or those of their sentences up to the one that reaches `limit` words."""
        written = self.written[person]
        if limit:
            written = written[: np.searchsorted(np.cumsum([sentence.words for sentence in written]), limit) + 1]
        total, first, blocks = sum(sentence.words for sentence in written), self._first[person], []
        for block in in_blocks(written):
            rows = np.arange(first, first + len(block))
            distinct, mean, shares = block_summary([self.ids[i] for i in rows], self.encoded[rows], self.categories)
            share = sum(sentence.words for sentence in block) / total
            blocks.append(Block(rows, share, distinct, mean, np.r_[shares, self.columns[person]]))
            first += len(block)
        return blocks
