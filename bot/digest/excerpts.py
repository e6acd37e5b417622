"""Chooses what to quote of a post: one sentence, with its neighbour where it says too little alone."""

from yoriai.bot.digest import cues
from yoriai.bot.digest.channel import Channel
from yoriai.bot.digest.likeness import content_words
from yoriai.bot.digest.model import Quote
from yoriai.bot.digest.post import Post
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.classifier.labels import Label


def with_its_subject(channel: Channel, post: Post, sentence: TaggedSentence) -> Quote:
    """「どうすればいいですか」 needs the sentence before it, and an opening "Anyone tried this?" the one after."""
    position = post.sentences.index(sentence)
    if position and (cues.leans_on_context(sentence.text) or len(content_words(sentence.text)) < 2):
        before = post.sentences[position - 1]
        if before.labels and (both := _both(channel, post, before, sentence)):
            return both
    if not position and len(post.sentences) > 1 and len(content_words(sentence.text)) < 2:
        return _both(channel, post, sentence, post.sentences[1]) or channel.quote(post, sentence)
    return channel.quote(post, sentence)


def with_its_reason(channel: Channel, post: Post, sentence: TaggedSentence) -> Quote:
    """「反対です」 needs the sentence after it. An experience is quoted apart, as evidence."""
    position = post.sentences.index(sentence) + 1
    if position < len(post.sentences):
        after = post.sentences[position]
        if after.labels and Label.EXPERIENCE not in after.labels and (both := _both(channel, post, sentence, after)):
            return both
    return channel.quote(post, sentence)


def _both(channel: Channel, post: Post, first: TaggedSentence, last: TaggedSentence) -> Quote | None:
    """If nothing stands between them and they fit one line."""
    if post.message.text[first.span.end : last.span.start].strip():
        return None
    quote = channel.quote(post, first, last)
    return quote if quote.text == quote.whole else None
