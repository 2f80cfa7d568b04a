"""Compare the shipped tokenisers with UDPipe 1's, in accuracy or in speed.

Run it from the project's root. MODELS is the folder of the peer's models. One
that is missing is trained there first.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import udpipe_peer
from ufal import udpipe

# The first treebank of a language is the one that both systems learn from.
TREEBANKS = {
    "en": ("en_ewt", "en_gum"),
    "de": ("de_gsd",),
    "cs": ("cs_cac", "cs_fictree"),
}
MEASURES = ("Tokens", "Sentences", "Words")
ROUNDS = 3


def load_peer(treebank: Path, models: Path, epochs: int) -> udpipe.Model:
    """Return the peer's tokeniser from the epoch that scores best on the dev file."""
    path = models / f"{treebank.name}.tokenizer.udpipe"
    if not path.exists():
        training, dev = (
            udpipe_peer.read_sentences(treebank / f"{part}.conllu.gz")
            for part in ("train", "dev")
        )
        error = udpipe.ProcessingError()
        trained = udpipe.Trainer.train(
            "morphodita_parsito",
            training,
            dev,
            f"epochs={epochs}",
            "none",
            "none",
            error,
        )
        udpipe_peer.check(error)
        models.mkdir(parents=True, exist_ok=True)
        path.write_bytes(trained)
    return udpipe.Model.load(str(path)) or sys.exit(f"{path} is not a UDPipe model")


def split(peer: udpipe.Model, text: str) -> list[udpipe.Sentence]:
    tokenizer, sentences = peer.newTokenizer(udpipe.Model.DEFAULT), []
    tokenizer.setText(text)
    while tokenizer.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences


def run(*command: str | Path, stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def raw_text(stemma: Path, gold: Path) -> str:
    return run(stemma, "eval", "tag", "--print-text", gold)


def f1_scores(table: str) -> dict[str, str]:
    return {row.split()[0]: row.split()[3] for row in table.splitlines()}


def accuracy(stemma: Path, language: str, peer: udpipe.Model, gold: Path) -> None:
    writer = udpipe.OutputFormat.newConlluOutputFormat()
    output = "".join(map(writer.writeSentence, split(peer, raw_text(stemma, gold))))
    ours = f1_scores(run(stemma, "eval", "tag", f"--lang={language}", "--raw", gold))
    theirs = f1_scores(run(stemma, "eval", "tag", "--system=-", gold, stdin=output))
    for name in MEASURES:
        print(
            f"{gold.parent.name:11} {name:10} Stemma {ours[name]:>6}  UDPipe {theirs[name]:>6}"
        )


def speed(stemma: Path, language: str, peer: udpipe.Model, gold: Path) -> float:
    """Print the tokens per CPU-second of both, from text to tokens in memory, and return their ratio."""
    text = raw_text(stemma, gold)
    ours, theirs = (
        float(
            run(
                "go",
                "run",
                "./scripts/bench/tokenize",
                f"packs/{language}/data",
                stdin=text,
            )
        ),
        0.0,
    )
    for _ in range(ROUNDS):
        start = time.process_time()
        sentences = split(peer, text)
        seconds = time.process_time() - start
        # The peer's first word is the root. Its multiword tokens count as their words, in its favour.
        theirs = max(
            theirs, sum(len(sentence.words) - 1 for sentence in sentences) / seconds
        )
    print(
        f"{language}: Stemma {ours:,.0f} and UDPipe {theirs:,.0f} tokens per CPU-second, {ours / theirs:.1f} times"
    )
    return ours / theirs


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=("dev", "test", "speed"))
    parser.add_argument("stemma", type=Path, help="the command")
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("models", type=Path)
    parser.add_argument(
        "--epochs",
        type=int,
        default=40,
        help="for a peer that must be trained; its own default is 100",
    )
    args = parser.parse_args()
    stemma, treebanks, ratios = args.stemma.resolve(), args.data / "treebanks", []
    for language, names in TREEBANKS.items():
        peer = load_peer(treebanks / names[0], args.models, args.epochs)
        if args.measure == "speed":
            ratios.append(
                speed(stemma, language, peer, treebanks / names[0] / "test.conllu.gz")
            )
        else:
            for name in names:
                accuracy(
                    stemma,
                    language,
                    peer,
                    treebanks / name / f"{args.measure}.conllu.gz",
                )
    if ratios:
        print(f"ratio {min(ratios):.1f}")


if __name__ == "__main__":
    main()
