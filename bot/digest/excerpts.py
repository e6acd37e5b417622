"""Chooses what to quote of a post: the sentence that tells it best, and a second one where it needs it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations

from yoriai.bot.domain.quotes import QUOTE_LIMIT, SPOILER_MASK, fits, one_line, with_link_marks, without_spoilers
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.classifier.corpus.signals import SIGNALS
from yoriai.classifier.text.sentences import without_debris

RUNNER_UP = 0.02
"""The least chance of being the telling sentence, for a second one to be shown."""
TWO_SENTENCES = 240
"""The most columns that two sentences may fill, spaces apart."""
_CONTENDERS = 5
TOO_SHORT = 24
"""In columns. 「反対です。」 says too little alone."""
FORM_USERS = 3
_ADDRESSEES = re.compile(r"\A(?:@[\w.\-]++(?:[\s:,、]++|\Z))++")


def shown_sentence(tagged: TaggedMessage, index: int) -> str:
    """Empty if nothing of it is fit to quote."""
    text = one_line(without_debris(without_spoilers(tagged.message.text, tagged.sentences[index].span)))
    said = _ADDRESSEES.sub("", with_link_marks(text)).replace(SPOILER_MASK, "").replace("`code`", "")
    return text if any(map(str.isalnum, said)) else ""


def excerpt(
    tagged: TaggedMessage, telling: Sequence[float], barred: Collection[str] = (), limit: int = TWO_SENTENCES
) -> str:
    """The sentence, or the two that fit, likeliest to tell it by `telling`. Empty if none can be quoted."""
    ranked = sorted(range(len(tagged.sentences)), key=lambda index: -telling[index])
    texts = ((at, shown_sentence(tagged, at)) for at in ranked if tagged.sentences[at].text not in barred)
    quotable: list[tuple[int, str]] = []
    for index, text in (each for each in texts if each[1]):
        quotable.append((index, text))
        if len(quotable) == _CONTENDERS or (telling[index] < RUNNER_UP and len(quotable) > 1):
            break
    if not quotable:
        return ""
    best, words = quotable[0]
    options = [(telling[best], words)]
    for (one, first), (other, second) in combinations(sorted(quotable), 2):
        needed = min(telling[one], telling[other]) >= RUNNER_UP or (best in (one, other) and fits(words, TOO_SHORT))
        joint = " … " if other - one > 1 else "" if first[-1] in "。！？" else " "
        if needed and first != second and fits(with_link_marks(both := first + joint + second).replace(" ", ""), limit):
            options.append((telling[one] + telling[other], both))
    return max(options, key=lambda option: option[0])[1]


def response_excerpt(tagged: TaggedMessage, signal: str) -> str:
    """The sentence that most plays one of `SIGNALS`, best early. One that is very short takes the next."""
    count = len(tagged.sentences)
    strengths = [0.0] * count if tagged.signals is None else tagged.signals[:, SIGNALS.index(signal)].tolist()
    sizes = [min(len(with_link_marks(sentence.text).encode(errors="ignore")), 90) for sentence in tagged.sentences]
    best = max(
        range(count),
        key=lambda index: strengths[index] - index / 4 + sizes[index] / 60 * (signal == "answers"),
        default=0,
    )
    return excerpt(tagged, [0.01 ** min((index - best) % count, 9) for index in range(count)], limit=QUOTE_LIMIT - 20)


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
