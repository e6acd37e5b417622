"""The terminal: progress bars and notes go to standard error, and results to standard output."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from yoriai.bot.domain.quotes import CONTROLS
from yoriai.classifier.progress import Progress

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    """Keeps members' text from steering the terminal."""
    return CONTROLS.sub("\ufffd", text)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each task on a terminal, and a line for each in a log."""
    tasks: dict[str, TaskID] = {}
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Bars(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bars:

        def report(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(task)
                if not console.is_terminal:
                    console.print(f"{task}…")
            bars.update(tasks[task], completed=done, total=total)

        yield report
