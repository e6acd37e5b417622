"""The corpus format as a source of messages. Its labels and links are not read."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import tzinfo

from yoriai.adapters.exports.parts import ChannelPart, Options, expecting, file_place, with_distinct_ids
from yoriai.adapters.exports.times import with_zone
from yoriai.adapters.slack.messages import emoji_of
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Origin, Reaction, merged_reactions
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.text.sentences import Span

_PLATFORMS = (Origin.DISCORD, Origin.SLACK, Origin.DISCOURSE)


def read_posts(posts: Iterable[Post], source: str, options: Options) -> list[ChannelPart]:
    themes: dict[str, list[Message]] = {}
    for post in posts:
        with expecting("a post", f"{source}, post {post.id!r}"):
            themes.setdefault(post.theme, []).append(message_of(post, options.timezone))
    return [
        ChannelPart(
            theme,
            with_distinct_ids(messages, options).copy,
            from_chat=any(message.place.workspace.platform in _PLATFORMS for message in messages),
        )
        for theme, messages in themes.items()
    ]


def message_of(post: Post, zone: tzinfo) -> Message:
    spans, start = [], 0
    for sentence in post.sentences:
        spans.append(Span(start, start + len(sentence.text)))
        start += len(sentence.text) + 1
    # Slack's only parent is the root of a thread.
    thread = post.thread or (post.reply_to if post.origin == Origin.SLACK else None)
    return Message(
        place=replace(file_place(post.theme, Origin.of(post) or Origin.FILE), thread=thread),
        id=post.id,
        author=post.author,
        author_name=post.author,
        text="\n".join(sentence.text for sentence in post.sentences),
        time=post.time and with_zone(post.time, zone),
        reply_to=post.reply_to,
        mentions=post.mentions,
        reactions=merged_reactions(_reaction(*each) for each in (post.reactions or {}).items()),
        spans=tuple(spans),
    )


def _reaction(name: str, people: tuple[str, ...] | int) -> Reaction:
    emoji = plain_emoji(emoji_of(name))
    return Reaction(emoji, unnamed=people) if isinstance(people, int) else Reaction(emoji, people)
