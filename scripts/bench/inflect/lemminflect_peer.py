"""Time `stemma inflect` beside LemmInflect, on known and unknown English words.

usage: lemminflect_peer.py STEMMA DATA

The items are the distinct inflected nouns, verbs and adjectives of treebank files
that fed neither system. A lemma is known when both dictionaries have it, and
unknown when neither has. Stemma's time is that of the whole process, with
start-up, reading and writing; LemmInflect's is that of its calls, once loaded.
"""

import gzip
import os
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import lemminflect  # type: ignore[import-untyped]

Item = tuple[str, str]

FILES = ["en_ewt/test", "en_gum/train", "en_gum/dev", "en_gum/test"]
UPOS = {
    "NNS": "NOUN",
    "VBD": "VERB",
    "VBG": "VERB",
    "VBN": "VERB",
    "VBZ": "VERB",
    "JJR": "ADJ",
    "JJS": "ADJ",
}
# Enough items for a second or so of each system.
STEMMA_ITEMS = {"known": 1_000_000, "unknown": 300_000}
PEER_ITEMS = {"known": 50_000, "unknown": 15_000}


def read_gold(data: Path) -> dict[Item, str]:
    """Return the commonest form of each lemma and Penn tag."""
    forms: defaultdict[Item, Counter[str]] = defaultdict(Counter)
    for name in FILES:
        with gzip.open(
            data / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8"
        ) as file:
            for line in file:
                row = line.split("\t")
                if len(row) < 10 or UPOS.get(row[4]) != row[3] or not row[2].isalpha():
                    continue
                if not any(
                    mark in row[5] for mark in ("Typo", "Abbr", "Style", "Ptan")
                ):
                    forms[row[2].lower(), row[4]][row[1].lower()] += 1
    return {item: counts.most_common(1)[0][0] for item, counts in forms.items()}


def run_stemma(stemma: str, items: list[Item]) -> tuple[list[list[str]], float]:
    """Return the output's rows and the CPU seconds."""
    lines = "".join(f"{lemma}\t{tag}\n" for lemma, tag in items).encode()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [stemma, "inflect", "--lang", "en", "--threads", "1"]
    done = subprocess.run(command, input=lines, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    rows = [line.split("\t") for line in done.stdout.decode().splitlines()]
    if len(rows) != len(items):
        sys.exit(done.stderr.decode())
    return rows, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_peer(items: list[Item]) -> tuple[list[str], float]:
    """Return the best forms and the CPU seconds."""
    start = time.process_time()
    answers = [lemminflect.getInflection(lemma, tag) for lemma, tag in items]
    seconds = time.process_time() - start
    return [forms[0] if forms else "" for forms in answers], seconds


def repeated(items: list[Item], count: int) -> list[Item]:
    return items * max(1, count // len(items))


def main(stemma: str, data: str) -> None:
    gold = read_gold(Path(data))
    items = sorted(gold)
    rows, _ = run_stemma(stemma, items)
    ours = {item: row[2] for item, row in zip(items, rows, strict=True)}
    theirs = dict(zip(items, run_peer(items)[0], strict=True))
    groups: dict[str, list[Item]] = {"known": [], "unknown": []}
    for (lemma, tag), row in zip(items, rows, strict=True):
        peer_knows = bool(lemminflect.getInflection(lemma, tag, inflect_oov=False))
        if peer_knows == (row[4] == "dictionary"):
            groups["known" if peer_knows else "unknown"].append((lemma, tag))

    def accuracy(answers: dict[Item, str], group: list[Item]) -> float:
        return 100 * sum(answers[item] == gold[item] for item in group) / len(group)

    print(
        f"all {len(items)} items: Stemma {accuracy(ours, items):.2f}%, LemmInflect {accuracy(theirs, items):.2f}%"
    )
    ratios = []
    for name, group in groups.items():
        many, few = (
            repeated(group, STEMMA_ITEMS[name]),
            repeated(group, PEER_ITEMS[name]),
        )
        speed, peer_speed = (
            len(many) / run_stemma(stemma, many)[1],
            len(few) / run_peer(few)[1],
        )
        ratios.append(speed / peer_speed)
        print(
            f"{name} {len(group)} items: Stemma {accuracy(ours, group):.2f}% at {speed:,.0f} forms per CPU-second, "
            f"LemmInflect {accuracy(theirs, group):.2f}% at {peer_speed:,.0f}: {ratios[-1]:.1f} times"
        )
    print(f"ratio {min(ratios):.1f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
