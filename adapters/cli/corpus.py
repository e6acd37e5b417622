"""`yoriai corpus export`, `import` and `stats`: the sentences that moderators have corrected or typed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yoriai.adapters.cli import stored
from yoriai.adapters.cli.run import DEFAULT_CONFIG, ConfigPath
from yoriai.adapters.cli.terminal import console, printable
from yoriai.bot.domain.messages import Origin
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS

if TYPE_CHECKING:
    from yoriai.adapters.config import Config
    from yoriai.bot.domain.messages import Workspace
    from yoriai.bot.store.database import Database

corpus = typer.Typer(help="Look after the sentences that moderators have corrected or typed.", no_args_is_help=True)

_FATES = {
    "ADDED": "Added",
    "CHANGED": "Changed",
    "UNCHANGED": "Unchanged",
    "ERASED": "Left out, because they have been erased",
    "UNDONE": "Left out, because their corrections have been undone since",
    "KEPT": "Not in the file, and kept (--replace removes them)",
    "REMOVED": "Removed",
}


@corpus.command()
def export(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A new .xlsx, .csv, .tsv or .jsonl file. Unless given, standard output."),
    ] = None,
    workspace: stored.WorkspaceName = None,
    config: ConfigPath = DEFAULT_CONFIG,
) -> None:
    """Write a workspace's corpus, as a spreadsheet or in the corpus format."""
    from yoriai.adapters.config import load_config
    from yoriai.adapters.exports.corpus_sheet import SHEET_SUFFIXES, write_corpus_sheet
    from yoriai.classifier.corpus.jsonl import dump_post

    settings = load_config(config)
    if file and file.suffix.lower() not in (*SHEET_SUFFIXES, ".jsonl"):
        raise YoriaiError(f"{file}: end the name with {', '.join(SHEET_SUFFIXES)} or .jsonl.")
    corpora = _corpora(settings)
    posts, channel_names = corpora[stored.one_workspace(workspace, list(corpora))]
    lines = "".join(f"{dump_post(post)}\n" for post in posts)
    if file is None:
        print(lines, end="")
        return
    if file.exists():
        raise YoriaiError(f"{file} already exists. Choose another name.")
    file.touch(mode=0o600)
    try:
        if file.suffix.lower() in SHEET_SUFFIXES:
            write_corpus_sheet(file, posts, channel_names, settings.language)
        else:
            file.write_text(lines, encoding="utf-8")
    except BaseException:
        file.unlink()
        raise
    console.print(f"Wrote {file}. Sentences: {sum(len(post.sentences) for post in posts):,}.")


@corpus.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Spreadsheets, corpus files or folders.")],
    workspace: stored.WorkspaceName = None,
    replace: Annotated[bool, typer.Option("--replace", help="Also remove the sentences that the files lack.")] = False,
    config: ConfigPath = DEFAULT_CONFIG,
) -> None:
    """Add sentences to a workspace's corpus, or change their labels. On an error, nothing changes."""
    from yoriai.adapters.config import load_config
    from yoriai.adapters.exports.corpus_sheet import SHEET_SUFFIXES, CorpusSheet
    from yoriai.bot.corpus.importing import import_posts
    from yoriai.bot.store import corrections, inventory
    from yoriai.classifier.corpus.jsonl import read_corpus

    settings = load_config(config)
    sheets = [CorpusSheet(path) for path in paths if path.suffix.lower() in SHEET_SUFFIXES]
    posts = read_corpus(path for path in paths if path.suffix.lower() not in SHEET_SUFFIXES)
    sources = {post.workspace for post in posts}.union(*(sheet.workspaces() for sheet in sheets)) - {None}
    if len(sources) > 1 and not workspace:
        raise YoriaiError("The files come from several workspaces, and each learns apart. Import one at a time.")

    async def add(database: "Database") -> None:
        async with database.write() as db:
            target = _destination(workspace or next(iter(sources), None), await inventory.all_workspaces(db))
            sentences = corrections.by_sentence(await corrections.of_workspace(db, target))
            posts.extend(post for sheet in sheets for post in sheet.posts(sentences))
            if not any(post.sentences for post in posts):
                raise YoriaiError("There is no sentence to import.")
            fates = await import_posts(db, target, posts, datetime.now(UTC), replacing=replace)
        await database.scrub()
        print(printable(f"Sentences of {target}"))
        print(*(f"  {_FATES[fate.name]}: {count:,}" for fate, count in fates.items()), sep="\n")

    stored.with_database(settings.data_dir, add)
    for note in _training_notes(posts, settings):
        console.print(note)


@corpus.command()
def stats(workspace: stored.WorkspaceName = None, config: ConfigPath = DEFAULT_CONFIG) -> None:
    """List the workspaces, and count each one's sentences by label, channel and moderator."""
    from yoriai.adapters.config import load_config

    settings = load_config(config)
    corpora = _corpora(settings)
    for each in stored.workspaces_named(workspace, list(corpora)):
        posts, channel_names = corpora[each]
        lines = [*_counts(posts, channel_names), *_training_notes(posts, settings)]
        print(printable(str(each)), *(printable(f"  {line}") for line in lines), sep="\n")
    if not corpora:
        console.print("No workspace is stored yet.")


def _corpora(settings: "Config") -> "dict[Workspace, tuple[list[Post], dict[str, str]]]":
    """Each workspace's posts, and its channels' names."""
    from yoriai.bot.corpus.exporting import as_posts
    from yoriai.bot.store import corrections, inventory

    async def read(database: "Database") -> "dict[Workspace, tuple[list[Post], dict[str, str]]]":
        async with database.read() as db:
            return {
                each: (as_posts(await corrections.of_workspace(db, each)), await inventory.channel_names(db, each))
                for each in await inventory.all_workspaces(db)
            }

    stored.require_database(settings.data_dir)
    return stored.with_database(settings.data_dir, read)


def _destination(name: str | None, known: "Sequence[Workspace]") -> "Workspace":
    """A full name may be of a workspace that the bot has yet to meet."""
    from yoriai.bot.domain.messages import Workspace

    platform, _, external = (name or "").partition(":")
    if external and platform in set(Origin) - {Origin.TYPED, Origin.FILE}:
        return Workspace(Origin(platform), external)
    return stored.one_workspace(name, known)


def _counts(posts: Sequence[Post], channel_names: Mapping[str, str]) -> Iterator[str]:
    sentences = [(post, sentence) for post in posts for sentence in post.sentences]
    yield f"Sentences: {len(sentences):,}"
    tallies = {
        "label": Counter(label.value for _, each in sentences for label in LABELS if label in each.labels),
        "channel": Counter(channel_names.get(post.theme) or post.theme for post, _ in sentences),
        "moderator": Counter(by for _, each in sentences for by in {made.by for made in each.corrections} if by),
    }
    for name, tally in tallies.items():
        if tally:
            yield f"By {name}: " + ", ".join(f"{key} {count:,}" for key, count in tally.most_common())


def _training_notes(posts: Sequence[Post], settings: "Config") -> Iterator[str]:
    from_discord = sum(post.origin == Origin.DISCORD for post in posts)
    if not settings.learning:
        yield "Nothing is learned from them, because `learning` is off in the settings."
    elif from_discord and not settings.discord.training_permitted:
        yield (
            f"Left out of training: {from_discord:,} of {len(posts):,} posts, which come from Discord. Its developer "
            "policy forbids training on message content without its permission. "
            "If you have that, set training_permitted under [discord]."
        )
