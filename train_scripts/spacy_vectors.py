"""Write a spaCy model's word vectors in word2vec's binary format, which gensim reads.

Run it where spaCy is installed; spaCy's pins clash with Rasa's:

    python train_scripts/spacy_vectors.py en_core_web_lg "$DATA/vectors.bin"
"""

import sys

import spacy


def main(model: str, out: str) -> None:
    vocab = spacy.load(model).vocab
    # Rows are in order of frequency, so a word keeps the vector of its commonest spelling.
    rows: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        word = vocab.strings[key].lower()
        if word.split() == [word]:
            rows.setdefault(word, row)
    with open(out, "wb") as file:
        file.write(f"{len(rows)} {vocab.vectors.shape[1]}\n".encode())
        for word, row in rows.items():
            file.write(word.encode() + b" " + vocab.vectors.data[row].tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
