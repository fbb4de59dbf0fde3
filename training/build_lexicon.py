"""Write the lists of ordinary English words that tell a coined name from a word.

    python training/build_lexicon.py /usr/share/dict/american-english

The words are SCOWL's (Debian's `wamerican`). Each stem gets a commonness from 0 to 9, taken from
its place in the embedder's vocabulary, which is ordered by frequency. See NOTICE for the licences.
"""

import json
import math
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download

from hardwon.core.config.settings import DEFAULT_EMBEDDER
from hardwon.core.text import words

FIRST_WORD = 1996  # the vocabulary's entries before this one are special tokens and characters


def commonness(rank: int) -> int:
    return max(1, min(9, round(9 - 1.25 * math.log2(max(rank, 200) / 200))))


def main(dictionary: Path) -> None:
    repository, _, revision = DEFAULT_EMBEDDER.partition("@")
    tokenizer = Path(hf_hub_download(repository, "tokenizer.json", revision=revision))
    vocabulary = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    levels: dict[str, int] = {}
    ordinary = set()
    for entry in dictionary.read_text(encoding="utf-8").split():
        word = words.fold(entry)
        # A proper noun is ordinary only if it is well known: Ohio is, a rare surname is not.
        if word.isalpha() and (entry.islower() or word in vocabulary):
            ordinary.add(word)
            level = commonness(vocabulary[word] - FIRST_WORD) if word in vocabulary else 0
            levels[words.stem(word)] = max(level, levels.get(words.stem(word), 0))
    lines = (" ".join(sorted(s for s in levels if levels[s] == level)) for level in range(10))
    Path(words.__file__).with_name("commonness.txt").write_text("\n".join(lines) + "\n")
    Path(words.__file__).with_name("dictionary.txt").write_text("\n".join(sorted(ordinary)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
