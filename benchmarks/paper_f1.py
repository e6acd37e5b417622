"""The paper's method against its baselines: python -m benchmarks.paper_f1 CORPUS [--ablations]

Trains on CORPUS/train/ja and the bundled Japanese corpus, scores on CORPUS/dev/ja, and prints the tables of
docs/method.md. Every model is scored under both decision rules, so that like is compared with like.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.bars import at_least
from yoriai.classifier.corpus.evaluation import score_arrays
from yoriai.classifier.corpus.examples import examples_of, targets_of
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.labels import LABELS, PAPER_LABELS
from yoriai.classifier.paper import training
from yoriai.classifier.paper.recipe import RECIPES
from yoriai.classifier.text.language import language_of

PAPER = RECIPES["paper"]
ABLATIONS = {
    "α alone": replace(PAPER, features=("alpha", "length")),
    "β alone": replace(PAPER, features=("beta", "length")),
    "no filter": replace(PAPER, drop=0, min_sentences=2),
}


def score_both_rules(model, examples, parses):
    """The reports by majority vote and by tuned thresholds. The forests are the same under both."""
    texts = [example.text for example in examples]
    reports = []
    for tuned in False, True:
        model.japanese.set_params(forests__tuned=tuned)
        readings = model.read_parsed(texts, [parses[text] for text in texts])
        predicted = np.array([[label in reading.labels for label in LABELS] for reading in readings])
        reports.append(score_arrays(targets_of(examples), predicted))
    return reports


def print_by_label(title, reports):
    print(f"\n| {title} | {' | '.join(reports)} |\n" + "| --- " * (len(reports) + 1) + "|")
    for label in PAPER_LABELS:
        tallies = [report.by_label[label] for report in reports.values()]
        cells = [f"{t.precision:.2f} / {t.recall:.2f} / {t.f1:.2f}".replace("0.", ".") for t in tallies]
        print(f"| {label} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--ablations", action="store_true")
    arguments = parser.parse_args()
    train = examples_of(read_corpus([arguments.corpus / "train/ja", WRITTEN / "ja"]))
    dev = examples_of(read_corpus([arguments.corpus / "dev/ja"]))
    japanese = sum(language_of(example.text) == "ja" for example in train)
    print(f"{len(train)} training sentences ({japanese} Japanese), {len(dev)} scored\n")
    # Each label has its own forest, so leaving out the one that the paper lacks changes no figure.
    train = [
        replace(example, judged=tuple(set(example.judged) & set(PAPER_LABELS)))
        for example in train + training.bundled_top_up(train)
    ]
    parses = training.parse_examples(train + dev)

    majority, tuned = {}, {}
    print("| Macro F1 | Majority vote | Tuned thresholds |\n| --- | --- | --- |")
    for name, recipe in (RECIPES | (ABLATIONS if arguments.ablations else {})).items():
        majority[name], tuned[name] = score_both_rules(training.fit_forests(recipe, train, parses), dev, parses)
        print(f"| {name} | {majority[name].macro_f1:.3f} | {tuned[name].macro_f1:.3f} |", flush=True)
    columns = {name: majority[name] for name in ("word2vec", "ngrams", "paper")}
    print_by_label("Label", columns | {"paper, tuned": tuned["paper"]})

    print()
    at_least("paper's macro F1", tuned["paper"].macro_f1, 0.48)
    for rule, reports in ("majority vote", majority), ("tuned thresholds", tuned):
        for baseline in "ngrams", "word2vec":
            at_least(f"paper's lead over {baseline}, {rule}", reports["paper"].macro_f1 - reports[baseline].macro_f1, 0)


if __name__ == "__main__":
    main()
