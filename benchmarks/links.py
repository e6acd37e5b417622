"""How often the links are right: python -m benchmarks.links CORPUS

Scores the channels of CORPUS/dev/ja that have links, from predicted labels, and prints their row of the table in
docs/links.md. Each file goes the way of `yoriai digest`, so the waiting questions are the digest's own.
"""

import argparse
from datetime import UTC
from pathlib import Path

from benchmarks.bars import at_least
from yoriai.adapters.cli.discussions import discussions_of
from yoriai.adapters.exports.reading import read_exports
from yoriai.bot.digest import build_digest
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.links.scoring import score_links, score_waiting, table_row
from yoriai.classifier.progress import no_progress


def digested(files, model):
    """Each post's links by its id, and the ids of the waiting questions."""
    discussions = discussions_of(read_exports(files, timezone=UTC), None, None, model, None, no_progress)
    links = {each.message.id: each.links for discussion in discussions for each in discussion.messages}
    return links, {quote.ref.id for quote in build_digest(discussions, None, None, UTC).waiting}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="encoder")
    arguments = parser.parse_args()
    files = [
        file
        for file in sorted((arguments.corpus / "dev" / "ja").glob("*.jsonl"))
        if any(post.links is not None for post in read_corpus([file]))
    ]
    if not files:
        parser.error(f"{arguments.corpus}/dev/ja holds no file with links")
    posts = read_corpus(files)
    links, listed = digested(files, arguments.model)
    report = score_links(posts, [links.get(post.id, ()) for post in posts])
    waiting = score_waiting(posts, [post.id in listed for post in posts])

    print(table_row("Test: Japanese Slack", report, waiting))
    at_least("F1 of answers, supports and objects", report.responses.f1, 0.45)
    at_least("Waiting questions, precision", waiting.precision, 0.55)
    at_least("Waiting questions, recall", waiting.recall, 0.35)
    at_least("Sure supports, precision", report.sure_supports.precision, 0.8)
    at_least("Sure supports, recall", report.sure_supports.recall, 0.2)


if __name__ == "__main__":
    main()
