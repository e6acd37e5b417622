"""What `yoriai tag` prints."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo

from yoriai.adapters.cli.surveys import headers_of
from yoriai.adapters.cli.terminal import printable
from yoriai.adapters.exports.channels import ExportedChannel
from yoriai.bot.domain.messages import Message
from yoriai.bot.domain.quotes import CONTROLS
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.corpus.jsonl import dump_post
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.items.links.linker import links_of
from yoriai.classifier.labels import LABELS
from yoriai.classifier.text.sentences import Span

TaggedChannels = Mapping[str, Sequence[TaggedMessage]]


def text_lines(channels: TaggedChannels, zone: tzinfo) -> Iterator[str]:
    for name, messages in channels.items():
        if len(channels) > 1:
            yield _line(f"# {name}") + "\n"
        for tagged in messages:
            byline = "  ".join(filter(None, (tagged.message.author_name, _time(tagged.message, zone))))
            if byline and tagged.sentences:
                yield _line(byline)
            for sentence in tagged.sentences:
                yield _line(f"{'  ' if byline else ''}[{', '.join(sentence.labels) or '-'}] {sentence.text}")
            if byline and tagged.sentences:
                yield "\n"


def corpus_lines(channels: TaggedChannels) -> Iterator[str]:
    for name, messages in channels.items():
        roots = _roots([tagged.message for tagged in messages])
        for tagged in messages:
            post = _post(name, tagged, roots.get(tagged.message.place.thread))
            yield CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", dump_post(post)) + "\n"


def table_rows(
    channels: TaggedChannels,
    zone: tzinfo,
    groups: Mapping[str, Mapping[tuple[str, Span], str]],
    exported: Sequence[ExportedChannel],
) -> Iterator[list[str]]:
    """`groups` gives each survey's themes, by message id and sentence. The sheet's other columns come last."""
    ours = ["theme", "id", "reply_to", "author", "time", "text", "labels", *LABELS, "url", "group"]
    theirs = list(dict.fromkeys(header for channel in exported for header in headers_of(channel)))
    yield [*ours, *(printable(f"{each} (sheet)" if each.lower() in ours else each) for each in theirs)]
    for channel in exported:
        name = channel.name
        for tagged in channels[name]:
            message = tagged.message
            others = [channel.other_columns.get(message.id, {}).get(header, "") for header in theirs]
            about = name, message.id, message.reply_to or "", message.author_name, _time(message, zone)
            for sentence in tagged.sentences:
                scores = (f"{score:.2f}" for score in sentence.scores)
                group = groups.get(name, {}).get((message.id, sentence.span), "")
                cells = *about, sentence.text, " ".join(sentence.labels), *scores, message.url or "", group, *others
                yield [printable(cell) for cell in cells]


def _roots(messages: Sequence[Message]) -> dict[str | None, str]:
    """The id of each thread's root. A forum's topic has an id of its own, and there the first post is the root."""
    posts = {each for message in messages for each in (message.id, message.reply_to)}
    return {
        thread: thread if thread in posts else message.id
        for message in reversed(messages)
        if (thread := message.place.thread)
    }


def _post(theme: str, tagged: TaggedMessage, root: str | None) -> Post:
    message = tagged.message
    return Post(
        theme=theme,
        id=message.id,
        sentences=tuple(
            Sentence(
                sentence.text,
                sentence.labels,
                scores=dict(zip(LABELS, sentence.scores, strict=True)),
                confident=sentence.confident,
            )
            for sentence in tagged.sentences
        ),
        author=message.author,
        reply_to=message.reply_to,
        time=message.time,
        mentions=message.mentions,
        origin=message.place.workspace.platform,
        links=links_of(tagged.leads),
        thread=None if root == message.id else root,
        reactions={
            each.emoji: len(each.members) + each.unnamed if each.unnamed else each.members for each in message.reactions
        },
    )


def _time(message: Message, zone: tzinfo) -> str:
    return f"{message.time.astimezone(zone):%Y-%m-%d %H:%M}" if message.time else ""


def _line(text: str) -> str:
    return printable(text.replace("\n", " ")) + "\n"
