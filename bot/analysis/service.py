"""The classifier service: one model for every adapter, run off the event loop."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from yoriai.bot.analysis.pipeline import link_messages, tag_messages
from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.learning import Layer, Lesson, learn
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model, Passage, Reading

_Result = TypeVar("_Result")

LINKS_AT_ONCE = 2
"""So that the other channels go on while one with huge messages is linked."""
_SIZE_LIMITS = (1_500, 12_000)
"""The most bytes in a short message, which takes up to a tenth of a second to tag, and in a long one."""


def size_of(message: Message) -> int:
    """In UTF-8, where Japanese and English take about as long for each byte."""
    return len(message.text.encode(errors="ignore"))


def size_class(message: Message) -> int:
    """0 for a short message, 1 for a long one and 2 for a huge one."""
    return bisect_left(_SIZE_LIMITS, size_of(message))


@dataclass(frozen=True, slots=True)
class _Layered:
    base: Model
    layer: Layer

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        return self.layer.adjust(passages, self.base.read(passages, progress))


class ClassifierService:
    """Linking, learning and the tagging of each size class have their own threads, so that none holds up another."""

    def __init__(self, model: Model) -> None:
        self._model = model
        jobs = {"link": LINKS_AT_ONCE, "learn": 1} | {f"tag-{size}": 1 for size in range(len(_SIZE_LIMITS) + 1)}
        self._threads = {job: ThreadPoolExecutor(threads, f"yoriai-{job}") for job, threads in jobs.items()}
        self.lessons: dict[Workspace, Lesson] = {}
        """Only ever in memory, so that nothing learned outlives the text that it came from."""

    async def warm_up(self) -> None:
        """Loads what is loaded on first use, which would otherwise stall the first live message."""
        sample = Message(Place(Workspace(Origin.TYPED, ""), ""), "1", "", "", "会議はいつですか？ I agree.")
        tagged = await self.tag(sample.place.workspace, [sample, replace(sample, id="2")])
        await self.link(tagged, only={"2"})

    async def tag(self, workspace: Workspace, messages: Sequence[Message]) -> list[TaggedMessage]:
        lesson = self.lessons.get(workspace)
        model = _Layered(self._model, lesson.layer) if lesson and lesson.layer else self._model
        return await self._run(
            f"tag-{max(map(size_class, messages), default=0)}", lambda: tag_messages(messages, model)
        )

    async def link(self, messages: Sequence[TaggedMessage], only: Collection[str]) -> list[TaggedMessage]:
        return await self._run("link", lambda: link_messages(messages, only=only))

    async def learn(self, examples: Sequence[Post]) -> Lesson:
        return await self._run("learn", lambda: learn(self._model, examples))

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: str, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads[job], work)
