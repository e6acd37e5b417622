"""Times everything that users call, small and large, and prints a Markdown table. It takes about three minutes.

python -m benchmarks.everything [--only PART ...] [--text PATH ...] [--messages N]
"""

import argparse
import asyncio
import csv
import random
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from benchmarks import pseudonyms, readers, themes
from benchmarks.everything_live import time_installation
from benchmarks.process import cost_of
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.corpus.records import by_theme

SMALL = 50
EXPORT_DAYS = 180
STORED_FOR_EACH_IN_THE_WEEK = 100
COMMANDS = (
    *(f"tag --format {name}" for name in ("text", "jsonl", "csv")),
    *(f"digest --format {name}" for name in ("text", "markdown", "html", "json")),
    "digest --format json --since 7d",
)


def write_export(file, posts, count):
    """Whole discussions in a shuffled order. When they come round again they are numbered, against caching."""
    discussions = by_theme(posts)
    random.Random(0).shuffle(discussions)
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "reply_to", "author", "time", "text"])
        for number, post in enumerate(islice(cycle(post for its in discussions for post in its), count)):
            lap = number // len(posts)
            when = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=EXPORT_DAYS) * number / count
            text = "\n".join(f"{lap} " * bool(lap) + sentence.text for sentence in post.sentences)
            writer.writerow([f"{lap}/{post.id}", post.reply_to and f"{lap}/{post.reply_to}", post.author, when, text])


def described(cost):
    return f"{cost.seconds:.1f} s ({cost.processor_seconds:.1f} s of CPU, {cost.gigabytes * 1000:.0f} MB)"


def row(name, *cells):
    print("|", " | ".join((name, *cells)), "|", flush=True)


def time_readers(folder, options):
    row("**Reading alone, in CPU time**", *(f"**{size:,} messages**" for size in readers.SIZES))
    for write in readers.WRITERS:
        readers.seconds(write, 10)  # Imports what the reader needs.
        row(write.__name__, *(f"{readers.seconds(write, size):.2f} s" for size in readers.SIZES))


def time_files(folder, options):
    posts, sizes = read_corpus(options.text), (SMALL, options.messages)
    exports, named, surveys = ([folder / f"{kind}{size}.csv" for size in sizes] for kind in ("talk", "named", "survey"))
    for size, export, with_names, survey in zip(sizes, exports, named, surveys, strict=True):
        write_export(export, posts, size)
        pseudonyms.write_export(with_names, max(size // 7, 1), size)
        themes.write_survey(survey, size)
    cost_of("digest", surveys[0])  # Prepares the models, if this is their first use.
    row("**Files, as whole processes**", *(f"**{size:,} messages**" for size in sizes))
    row("`--help`", described(cost_of("--help")), "")
    for command in COMMANDS:
        row(f"`{command}`", *(described(cost_of(*command.split(), file)) for file in exports))
    row("`digest --pseudonyms`", *(described(cost_of("digest", file, "--pseudonyms")) for file in named))
    row("`digest` of a survey", *(described(cost_of("digest", file)) for file in surveys))


def time_bot(folder, options):
    week = options.messages // 2
    sizes = (SMALL, SMALL), (week, week * STORED_FOR_EACH_IN_THE_WEEK)
    row("**The bot**", *(f"**{stored:,} messages, {week:,} in the week**" for week, stored in sizes))
    columns = [asyncio.run(time_installation(Path(tempfile.mkdtemp(dir=folder)), *size)) for size in sizes]
    for name in columns[0]:
        figures = (column[name] for column in columns)
        row(name, *(f"{each:.2f} s" if isinstance(each, float) else described(each) for each in figures))


PARTS = {"readers": time_readers, "files": time_files, "bot": time_bot}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--text", type=Path, nargs="+", default=[WRITTEN], help="Corpus files to make the export of.")
    parser.add_argument("--messages", type=int, default=2000, help="In a large file. The bot's week has half as many.")
    options = parser.parse_args()
    if options.messages < 2 * SMALL:
        parser.error(f"--messages must be at least {2 * SMALL}")
    print("| What | Small | Large |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            PARTS[part](Path(folder), options)


if __name__ == "__main__":
    main()
