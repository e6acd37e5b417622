"""What --pseudonyms adds to the time of a digest of many members.

python -m benchmarks.pseudonyms [--members N] [--messages N]
"""

import argparse
import csv
import random
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.bars import at_most
from benchmarks.process import cost_of
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus

FAMILY = ("山川田中小大石松竹高北西", "田本野村井川口島原沢")
GIVEN = ("健翔直和真智", "太也子美人")
LATIN = (["Ka", "Mi", "To", "Ru", "Sa", "Le", "No", "Vi"], ["ran", "lin", "dor", "mek", "vos", "tal"])


def write_export(file, members, messages):
    """The bundled discussions over and over, numbered against caching. One message in four names a member."""
    family, given, latin = (list(map("".join, product(*parts))) for parts in (FAMILY, GIVEN, LATIN))
    posts, chance = read_corpus([WRITTEN / "ja"]), random.Random(0)
    names = chance.sample([" ".join(pair) for pair in (*product(family, given), *product(latin, latin))], members)
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["author", "text"])
        for number in range(messages):
            lap, post = divmod(number, len(posts))
            lines = [f"{lap + 1}班、{sentence.text}" for sentence in posts[post].sentences]
            named = f"{chance.choice(names).split()[0]}さん、" if number % 4 == 0 else ""
            contact = f" 090-1234-{number % 10_000:04} example.org/{number}" if number % 50 == 0 else ""
            writer.writerow([names[number % members], named + "\n".join(lines) + contact])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=3000)
    parser.add_argument("--messages", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "export.csv"
        write_export(file, options.members, options.messages)
        plain, masked = cost_of("digest", file), cost_of("digest", file, "--pseudonyms")
    for name, cost in ("Without", plain), ("With", masked):
        print(f"{name} pseudonyms: {cost.processor_seconds:.0f} s of processor time, {cost.gigabytes:.2f} GB")
    at_most("Time added", 100 * (masked.processor_seconds / plain.processor_seconds - 1), 50, "%")


if __name__ == "__main__":
    main()
