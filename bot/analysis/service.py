"""The classifier service: one model for every adapter, run off the event loop."""

import asyncio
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


@dataclass(frozen=True, slots=True)
class _Layered:
    base: Model
    layer: Layer

    def read(self, passages: Sequence[Passage], progress: Progress = no_progress) -> list[list[Reading]]:
        return self.layer.adjust(passages, self.base.read(passages, progress))


class ClassifierService:
    """Tagging, linking and learning each have a thread, so that neither of the last two holds up a reaction."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._threads = {job: ThreadPoolExecutor(1, f"yoriai-{job}") for job in ("tag", "link", "learn")}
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
        return await self._run("tag", lambda: tag_messages(messages, model))

    async def link(self, messages: Sequence[TaggedMessage], only: Collection[str]) -> list[TaggedMessage]:
        return await self._run("link", lambda: link_messages(messages, only=only))

    async def learn(self, examples: Sequence[Post]) -> Lesson:
        return await self._run("learn", lambda: learn(self._model, examples))

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: str, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads[job], work)
