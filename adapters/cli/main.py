"""The entry point. Each command imports what is heavy inside its function, so that `--help` starts at once."""

import io
import sys

import typer

from yoriai.adapters.cli.backup import backup, restore
from yoriai.adapters.cli.corpus import corpus
from yoriai.adapters.cli.demo import demo
from yoriai.adapters.cli.digest import digest
from yoriai.adapters.cli.doctor import doctor
from yoriai.adapters.cli.evaluate import evaluate
from yoriai.adapters.cli.forget import forget
from yoriai.adapters.cli.init import init
from yoriai.adapters.cli.run import run
from yoriai.adapters.cli.tag import tag
from yoriai.adapters.cli.terminal import console, printable
from yoriai.adapters.cli.train import train
from yoriai.classifier.errors import YoriaiError

app = typer.Typer(
    help="See where a discussion stands: who asks, proposes, agrees and objects.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo)
app.command()(tag)
app.command()(train)
app.command()(evaluate)
app.command()(digest)
app.command()(init)
app.command()(doctor)
app.command()(run)
app.add_typer(corpus, name="corpus")
app.command()(forget)
app.command()(backup)
app.command()(restore)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except (YoriaiError, OSError) as error:
        console.print(printable(f"yoriai: {error}"))
        sys.exit(1)
