"""Check `stemma eval tag` against two other scorers of the CoNLL 2018 measures.

UD's own script (udtools) must give the same counts, with gold words and from
raw text. Udapi's eval.Conll18 aligns words in a way of its own, so it must
give the same counts with gold words.
"""

import argparse
import gzip
import io
import subprocess
import sys
from pathlib import Path

from udapi.block.eval.conll18 import Conll18
from udapi.core.document import Document
from udtools import udeval

COLUMNS = ("Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas")

# The correct, gold and system counts of each measure.
Counts = dict[str, tuple[int, ...]]


def run(*command: str | Path, stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def stemma_counts(stemma: Path, *arguments: str | Path, stdin: str = "") -> Counts:
    rows = map(
        str.split, run(stemma, "eval", "tag", *arguments, stdin=stdin).splitlines()[1:]
    )
    return {row[0]: tuple(map(int, row[-3:])) for row in rows}


def with_flat_trees(conllu: str) -> str:
    """Hang each word on the first, since both scorers demand a tree."""
    lines = []
    for line in conllu.split("\n"):
        cells = line.split("\t")
        if cells[0].isdigit():
            cells[6:9] = ["0", "root", "_"] if cells[0] == "1" else ["1", "dep", "_"]
        if "." not in cells[0] or line.startswith("#"):
            lines.append("\t".join(cells))
    return "\n".join(lines)


def udtools_counts(gold: str, system: str) -> Counts:
    scores = udeval.evaluate(
        *(
            udeval.load_conllu(io.StringIO(with_flat_trees(c)), "", {})
            for c in (gold, system)
        )
    )
    names = ("Tokens", "Sentences", *COLUMNS)
    return {
        name: (scores[name].correct, scores[name].gold_total, scores[name].system_total)
        for name in names
    }


def udapi_counts(gold: str, system: str) -> Counts:
    documents, scorer = (Document(), Document()), Conll18(print_results=False)
    for document, conllu in zip(documents, (gold, system), strict=True):
        document.from_conllu_string(with_flat_trees(conllu))
    for bundle, tagged in zip(documents[0].bundles, documents[1].bundles, strict=True):
        bundle.trees[0].zone, tree = "gold", tagged.trees[0]
        bundle.add_tree(tree)
        scorer.process_tree(tree)
    total = scorer.total_count
    return {name: (total[name], total["gold"], total["pred"]) for name in COLUMNS}


def agree(label: str, ours: Counts, theirs: Counts) -> bool:
    faults = [
        f"{name} is {ours[name]}, not {want}"
        for name, want in theirs.items()
        if ours[name] != want
    ]
    print(f"{label}: {'; '.join(faults) or f'{len(theirs)} measures agree'}")
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stemma", type=Path, help="the command")
    parser.add_argument(
        "pack", help="the flag that chooses the pack, less its dashes: lang=cs"
    )
    parser.add_argument("gold", type=Path, help="a gzipped CoNLL-U file")
    args = parser.parse_args()
    stemma, pack, name = args.stemma.resolve(), f"--{args.pack}", args.gold.parent.name
    gold = gzip.decompress(args.gold.read_bytes()).decode()
    from_words = run(stemma, "tag", pack, args.gold)
    from_text = run(
        stemma, "tag", pack, stdin=run(stemma, "eval", "tag", "--print-text", args.gold)
    )
    words, text = (
        stemma_counts(stemma, pack, args.gold),
        stemma_counts(stemma, pack, "--raw", args.gold),
    )
    results = [
        agree(f"{name}, gold words, Udapi", words, udapi_counts(gold, from_words)),
        agree(f"{name}, gold words, udtools", words, udtools_counts(gold, from_words)),
        agree(f"{name}, raw text, udtools", text, udtools_counts(gold, from_text)),
        agree(
            f"{name}, raw text, --system",
            text,
            stemma_counts(stemma, "--system=-", args.gold, stdin=from_text),
        ),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
