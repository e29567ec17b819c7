"""From what a person wrote to a Big Five profile."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import NormalDist

import numpy as np

from ..dialogue import as_texts
from ..errors import InputError
from ..reading.reader import Reader
from ..reading.runtime import open_graph
from ..reading.sentence_model import SentenceModel
from ..reading.text import is_word
from ..storage.bundle import Bundle
from .evidence import Evidence, Norms
from .features import block_summary
from .sentences import BLOCK_WORDS, Sentence, in_blocks, read_sentences, unseen
from .traits import Profile, Reason, Trait

MIN_WORDS = 50
MIN_CONFIDENCE = 0.55  # a trait whose calls were right less often than this stays `mid`
ENTER, LEAVE = 0.25, 0.15  # a score's distance from 0.5 at which a level is taken, and given up again
EXPLAINED_SENTENCES = 120  # the latest ones; explaining reruns a block once for each


class PersonalityProfiler:
    def __init__(self, bundle: Bundle, encoder: str | Path | None = None, min_words: int = MIN_WORDS) -> None:
        manifest = bundle.manifest
        self.bundle, self.min_words = bundle, min_words
        self.traits: list[str] = manifest["labels"]
        self.reader = Reader.for_model(manifest["encoder"], encoder)
        self.encoder = self.reader.encoder
        self._sentence = SentenceModel(bundle.folder)
        self.vocabulary = self._sentence.vocabulary
        self._known = self.vocabulary.rows if manifest["settings"]["own_language_only"] else None
        self._categories = np.load(bundle.folder / "categories.npy")
        self._block = open_graph(bundle.folder / "block.onnx")
        self._inputs = [node.name for node in self._block.get_inputs()]
        self._mean, self._spread, self._confidence = (
            Norms(**manifest[key]) for key in ("mean", "spread", "confidence")
        )

    @classmethod
    def load(
        cls, model: str | Path = "personality", encoder: str | Path | None = None, min_words: int = MIN_WORDS
    ) -> "PersonalityProfiler":
        return cls(Bundle.open(model, "personality"), encoder, min_words)

    def profile(self, texts: Iterable[str], features: Mapping[str, float] | None = None) -> Profile:
        """The profile of one person's turns. `features` are the numeric columns of a model trained with any."""
        return self.settle(self.add(Evidence(), as_texts(texts, "texts")), features)[1]

    def add(self, evidence: Evidence, texts: Iterable[str]) -> Evidence:
        """Take in more turns, each read whole however long it is. They are not scored until `settle`."""
        found = (sentence for text in texts for sentence in read_sentences(text, self.reader, self._known))
        fresh, marks = unseen(found, evidence.marks)
        return replace(
            evidence,
            open=(*evidence.open, *(sentence for sentence in fresh if not sentence.foreign)),
            marks=marks,
            foreign_words=evidence.foreign_words + sum(sentence.words for sentence in fresh if sentence.foreign),
        )

    def settle(
        self, evidence: Evidence, features: Mapping[str, float] | None = None
    ) -> tuple[Evidence, Profile, dict[str, float]]:
        """Close the full blocks and score the open one. Returns the new evidence, the profile, and the sums of all."""
        words, columns = evidence.words, self._columns(features)
        sums = {trait: evidence.closed_sums.get(trait, 0.0) for trait in self.traits}
        for block in in_blocks(evidence.open):
            size = sum(sentence.words for sentence in block)
            scores = self._score(list(map(self._inputs_of, block)), columns)
            sums = {trait: sums[trait] + size * float(score) for trait, score in zip(self.traits, scores)}
            if size >= BLOCK_WORDS:
                closed = evidence.closed_words + size
                evidence = replace(evidence, closed_words=closed, closed_sums=sums, open=evidence.open[len(block) :])
        traits = {}
        if words >= max(self.min_words, evidence.foreign_words, 1):
            traits = {name: self._trait(name, sums[name] / words, words, evidence.levels.get(name)) for name in sums}
        levels = {name: trait.level for name, trait in traits.items()}
        return replace(evidence, levels=levels), Profile(words, traits), sums

    def adopt(self, evidence: Evidence, scores: Mapping[str, float]) -> Evidence:
        """Carry over what another model gathered. Its sums mean nothing to this one, but its percentiles do."""
        words = evidence.closed_words
        shares = {trait: min(max(scores.get(trait, 0.5), 0.001), 0.999) for trait in self.traits}
        sums = {trait: words * self._norm(trait, words).inv_cdf(share) for trait, share in shares.items()}
        return replace(evidence, closed_sums=sums)

    def explain(self, texts: Iterable[str], top: int = 3) -> dict[str, list[Reason]]:
        """For each trait, the sentences whose removal would move it most, and the words in them that would."""
        sentences = self.add(Evidence(), as_texts(texts, "texts")).open[-EXPLAINED_SENTENCES:]
        return self.explain_sentences(sentences, top)

    def explain_sentences(self, sentences: Sequence[Sentence], top: int = 3) -> dict[str, list[Reason]]:
        if not sentences:
            return {}
        words, columns = sum(sentence.words for sentence in sentences), self._columns(None)
        centre, spread = (np.array([n.at(trait, words) for trait in self.traits]) for n in (self._mean, self._spread))
        effects = []
        for block in in_blocks(sentences):
            read, size = list(map(self._inputs_of, block)), sum(s.words for s in block)
            whole = (self._score(read, columns) - centre) * size
            for i, sentence in enumerate(block):
                rest = read[:i] + read[i + 1 :]
                without = (self._score(rest, columns) - centre) * (size - sentence.words) if rest else 0
                effects.append((whole - without) / words / spread)
        pulls: dict[int, dict[str, np.ndarray]] = {}
        reasons: dict[str, list[Reason]] = {trait: [] for trait in self.traits}
        for column, trait in enumerate(self.traits):
            for i in sorted(range(len(sentences)), key=lambda i: -abs(effects[i][column]))[:top]:
                effect = float(effects[i][column])
                pull = pulls[i] = pulls.get(i) or self._word_effects(sentences[i], columns)
                strongest = sorted(
                    (w for w in pull if pull[w][column] * effect > 0), key=lambda w: -abs(pull[w][column])
                )
                reasons[trait].append(Reason(sentences[i].text, effect, tuple(strongest[:3])))
        return reasons

    def _word_effects(self, sentence: Sentence, columns: np.ndarray) -> dict[str, np.ndarray]:
        """What a sentence alone loses without each word. The shared encoder's vector is held as it is."""
        ids, _, encoded = whole = self._inputs_of(sentence)
        score, effects = self._score([whole], columns), {}
        for word, row in dict(zip(sentence.tokens, ids)).items():
            if is_word(word):
                rest = [other for other in ids if other != row] or [0]
                effects[word] = score - self._score([(rest, self._sentence.of_ids(rest), encoded)], columns)
        return effects

    def _norm(self, trait: str, words: int) -> NormalDist:
        return NormalDist(self._mean.at(trait, words), self._spread.at(trait, words))

    def _trait(self, name: str, mean: float, words: int, before: str | None) -> Trait:
        score = round(self._norm(name, words).cdf(mean), 3)
        confidence = round(self._confidence.at(name, words), 3)
        side = "high" if score > 0.5 else "low"
        clear = abs(score - 0.5) >= (LEAVE if side == before else ENTER) and confidence >= MIN_CONFIDENCE
        return Trait(score, side if clear else "mid", confidence)

    def _columns(self, features: Mapping[str, float] | None) -> np.ndarray:
        """The numeric columns in the model's order. Where none are given, they take their training means."""
        means: dict[str, float] = self.bundle.manifest["columns"]
        if features is not None and set(features) != set(means):
            raise InputError(f"This model takes the features {sorted(means)}, not {sorted(features)}.")
        return np.array([(features or means)[name] for name in means], dtype=np.float32)

    def _score(self, read: Sequence[tuple[list[int], np.ndarray, np.ndarray]], columns: np.ndarray) -> np.ndarray:
        ids, vectors, encoded = zip(*read)
        distinct, mean, shares = block_summary(ids, np.array(encoded), self._categories)
        feed = {
            "sentences": np.array(vectors),
            "encoded": np.array(encoded),
            "distinct": distinct.astype(np.int64),
            "mean": mean,
            "extra": np.r_[shares, columns],
        }
        return self._block.run(None, {name: feed[name] for name in self._inputs})[0]

    def _inputs_of(self, sentence: Sentence) -> tuple[list[int], np.ndarray, np.ndarray]:
        """A sentence's word ids, what the sentence model makes of them, and the encoder's vector."""
        ids = self.vocabulary.ids(sentence.tokens)
        return ids, self._sentence.of_ids(ids), sentence.vector
