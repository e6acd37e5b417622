"""The shipped encoder's accuracy, by label and theme: python -m benchmarks.encoder_f1 CORPUS"""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks.bars import at_least
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.classifier.corpus.evaluation import score_labels
from yoriai.classifier.corpus.examples import passages_of
from yoriai.classifier.corpus.held_out import in_cdcp_test
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.labels import LABELS


def score(pairs, field="labels"):
    return score_labels([post for post, _ in pairs], (getattr(each, field) for _, its in pairs for each in its))


def row(name, report):
    cells = [f"{tally.f1:.2f}" if tally.support else "" for tally in map(report.by_label.get, LABELS)]
    print(f"| {name} | {report.sentences:,} | {report.macro_f1:.3f} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus, encoder = parser.parse_args().corpus, load_encoder()
    sets = {name: read_corpus([corpus / name]) for name in ("dev/ja", "dev/en")}
    sets["cdcp"] = [post for post in read_corpus([corpus / "people/en/cdcp.jsonl"]) if in_cdcp_test(post)]
    read = {name: list(zip(posts, encoder.read(passages_of(posts)), strict=True)) for name, posts in sets.items()}

    print(f"| Set | Sentences | Macro F1 | {' | '.join(LABELS)} |\n{'| --- ' * (len(LABELS) + 3)}|")
    for name, pairs in read.items():
        row(f"**{name}**", score(pairs))
        themes = defaultdict(list)
        for post, readings in pairs:
            themes[post.theme].append((post, readings))
        for theme in themes if len(themes) > 1 else ():
            row(theme, score(themes[theme]))

    for name, bar in (("dev/ja", 0.74), ("dev/en", 0.75), ("cdcp", 0.74)):
        at_least(f"Macro F1 on {name}", score(read[name]).macro_f1, bar)
    emojis = {label: score(read["dev/ja"], "confident").by_label[label] for label in DEFAULT_EMOJI_LABELS}
    print(
        *(f"{label} emoji: precision {t.precision:.2f}, recall {t.recall:.2f}" for label, t in emojis.items()), sep="\n"
    )
    right = sum(tally.right for tally in emojis.values())
    at_least("Precision of the default emojis", right / sum(tally.predicted for tally in emojis.values()), 0.85)
    at_least("Their recall", right / sum(tally.support for tally in emojis.values()), 0.5)


if __name__ == "__main__":
    main()
