"""How often the labels, emojis, links and first pages are right: python -m benchmarks.accuracy DATA

DATA holds `items/` and `corpus/`. With --trial, the held-out communities are scored in place of the test sets, with the
models that the training command made without them.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

from yoriai.adapters.scoring import score_model
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.classifier.corpus.held_out import HELD_OUT_COMMUNITIES, community_of, in_cdcp_test
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.corpus.pages import FIGURES
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.items import parameters
from yoriai.classifier.labels import LABELS
from yoriai.classifier.models import load_model

TESTS = "items/dev/ja", "items/dev/en", "items/written-dev", "corpus/dev/ja", "corpus/dev/en"


def table(columns, rows):
    for cells in (["Set", *columns], ["---"] * (len(columns) + 1), *rows):
        print(f"| {' | '.join(cells)} |")
    print()


def report(scores):
    def emojis(tallies):
        right, shown, due = (sum(getattr(each, part) for each in tallies) for part in ("right", "predicted", "support"))
        return f"{right / shown:.3f} at {right / due:.3f}" if shown and due else ""

    def share(pages, figure):
        return "" if pages.share(figure) is None else f"{pages.share(figure):.3f} ({pages.wholes[figure]})"

    rows = defaultdict(list)
    for name, (labels, confident, links, pages) in scores.items():
        f1s = (f"{tally.f1:.2f}" if tally.support else "" for tally in labels.by_label.values())
        rows["labels"].append([name, f"{labels.sentences:,}", f"{labels.macro_f1:.3f}", *f1s])
        shown = [confident.by_label[label] for label in DEFAULT_EMOJI_LABELS]
        rows["emojis"].append([name, emojis(shown), *(emojis([each]) for each in shown)])
        if links:
            sure = links.sure_supports
            rows["links"].append([name, f"{links.responses.f1:.3f}", emojis([sure])])
        if pages.pages:
            rows["pages"].append([name, *(share(pages, figure) for figure in FIGURES)])
    table(["Sentences", "Macro F1", *LABELS], rows["labels"])
    table(["Default emojis: precision at recall", *DEFAULT_EMOJI_LABELS], rows["emojis"])
    table(["Link F1", "Sure supports: precision at recall"], rows["links"])
    table(list(FIGURES), rows["pages"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="encoder")
    parser.add_argument("--trial", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if trial := arguments.trial:
        model, scores = load_encoder(trained=trial), {}
        with patch.object(parameters, "WEIGHTS", trial / parameters.WEIGHTS.name):
            for language in "ja", "en":
                posts = read_corpus([arguments.data / "items/train" / language])
                scores[language] = score_model(model, [it for it in posts if community_of(it) in HELD_OUT_COMMUNITIES])
        return report(scores)
    sets = {name: read_corpus([arguments.data / name]) for name in TESTS}
    sets["cdcp"] = list(filter(in_cdcp_test, read_corpus([arguments.data / "corpus/people/en/cdcp.jsonl"])))
    model = load_model(arguments.model)
    return report({name: score_model(model, posts) for name, posts in sets.items()})


if __name__ == "__main__":
    main()
