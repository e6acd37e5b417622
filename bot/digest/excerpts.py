"""Chooses what to quote of a post: the sentence that tells it best, and a second one where it needs it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from yoriai.bot.domain.quotes import ENTRY_LIMIT, QUOTE_LIMIT, SPOILER_MASK, fits, one_line, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.text.sentences import without_debris

RUNNER_UP = 0.08
"""The least chance of being the telling sentence, for a second one to be shown."""
TOO_SHORT = 24
"""In columns. 「反対です。」 says too little alone."""
FORM_USERS = 3
_ADDRESSEES = re.compile(r"\A(?:@[\w.\-]++(?:[\s:,、]++|\Z))++")


def shown_sentence(tagged: TaggedMessage, index: int) -> str:
    """Empty if nothing of it is fit to quote."""
    text = one_line(without_debris(without_spoilers(tagged.message.text, tagged.sentences[index].span)))
    said = _ADDRESSEES.sub("", text).replace(SPOILER_MASK, "").replace("`code`", "")
    return text if any(map(str.isalnum, said)) else ""


def excerpt(
    tagged: TaggedMessage, telling: Sequence[float], barred: Collection[str] = (), limit: int = ENTRY_LIMIT
) -> str:
    """`telling` has a weight for each sentence. Empty if nothing can be quoted."""
    ranked = sorted(range(len(tagged.sentences)), key=lambda index: -telling[index])
    texts = ((at, shown_sentence(tagged, at)) for at in ranked if tagged.sentences[at].text not in barred)
    quotable = ((index, text) for index, text in texts if text)
    best, words = next(quotable, (0, ""))
    for index, text in quotable:
        if telling[index] < RUNNER_UP and not fits(words, TOO_SHORT):
            break
        first, second = (words, text) if best < index else (text, words)
        joint = " … " if abs(best - index) > 1 else "" if first[-1] in "。！？" else " "
        if text != words and fits(both := first + joint + second, limit):
            return both
    return words


def response_excerpt(tagged: TaggedMessage, signal: str) -> str:
    """The sentence that most plays one of `SIGNALS`, with the next if it says too little alone."""
    count = len(tagged.sentences)
    strengths = [0.0] * count if tagged.signals is None else tagged.signals[:, SIGNALS.index(signal)].tolist()
    best = max(range(count), key=lambda index: strengths[index] - index / 4, default=0)
    return excerpt(tagged, [-((index - best) % count) for index in range(count)], limit=QUOTE_LIMIT)


def form_lines(messages: Sequence[TaggedMessage]) -> set[str]:
    """The lines of a form: at least two that several people paste into one post, among words of their own."""
    users, posts = defaultdict(set), defaultdict(set)
    long = [each for each in messages if len(each.sentences) > 2]
    for tagged in long:
        for sentence in tagged.sentences:
            users[sentence.text].add(tagged.message.author)
            posts[sentence.text].add(tagged.message.text)
    common = {line for line, people in users.items() if min(len(people), len(posts[line])) >= FORM_USERS}
    pasted = (common.intersection(sentence.text for sentence in tagged.sentences) for tagged in long if common)
    return {line for lines in pasted if len(lines) > 1 for line in lines}
