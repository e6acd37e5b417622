"""Labels in a command."""

from yoriai.bot.chat.call import RefusalError
from yoriai.bot.label_names import UnknownLabelError, labels_named
from yoriai.bot.wording import corrections as words
from yoriai.classifier.labels import Label


def parse_labels(text: str) -> tuple[Label, ...]:
    try:
        return labels_named(text)
    except UnknownLabelError as error:
        raise RefusalError(words.BAD_LABEL, word=error.word) from None
