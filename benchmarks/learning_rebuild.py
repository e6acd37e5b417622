"""A rebuild while the bot goes on tagging: python -m benchmarks.learning_rebuild CORPUS [--corrections N]

Times the bot's own classifier service on its first rebuild, which includes reading every corrected sentence.
"""

import argparse
import asyncio
import pickle
import random
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.bars import at_most
from benchmarks.learning import one_sentence_each
from yoriai.bot.analysis.service import ClassifierService
from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.models import load_model

LIVE = Workspace(Origin.SLACK, "live")
SECONDS_BETWEEN_MESSAGES = 0.1


async def tag_until(done, service, texts):
    """How long each live message took, counting any time for which the event loop was held up."""
    waits = []
    for text in cycle(texts):
        due = time.perf_counter() + SECONDS_BETWEEN_MESSAGES
        await asyncio.sleep(SECONDS_BETWEEN_MESSAGES)
        await service.tag(LIVE, [Message(Place(LIVE, "hall"), "1", "a", "a", text)])
        waits.append(time.perf_counter() - due)
        if done.done():
            break
    return waits


async def measure(corrections):
    service = ClassifierService(load_model("encoder"))
    texts = [each.sentences[0].text for each in corrections[:100]]
    await service.tag(LIVE, [Message(Place(LIVE, "hall"), "1", "a", "a", "会議はいつですか？")])
    idle = await tag_until(asyncio.create_task(asyncio.sleep(2)), service, texts)
    start = time.perf_counter()
    rebuild = asyncio.create_task(service.learn(corrections))
    busy = await tag_until(rebuild, service, texts)
    seconds, lesson = time.perf_counter() - start, rebuild.result()
    service.close()

    outcome = f"a layer of {len(pickle.dumps(lesson.layer)) / 1e6:.1f} MB" if lesson.layer else "refused"
    print(f"Check set: {lesson.check_before:.3f} → {lesson.check_after:.3f}, {outcome}")
    print(f"Median time to tag a message: {median(idle) * 1000:.0f} ms idle, {median(busy) * 1000:.0f} ms meanwhile")
    at_most(f"rebuild from {lesson.examples:,} corrections", seconds, 30, " s")
    at_most(f"slowest of {len(busy)} live messages meanwhile", max(busy), 1, " s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--corrections", type=int, default=5000)
    arguments = parser.parse_args()
    sentences = one_sentence_each(read_corpus([arguments.corpus / "train"]))
    distinct = {example.text: post for post in sentences for example in examples_of([post])}
    asyncio.run(measure(random.Random(0).sample(list(distinct.values()), arguments.corrections)))


if __name__ == "__main__":
    main()
