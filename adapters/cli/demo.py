"""`yoriai demo`: tags and digests a bundled discussion."""

from datetime import UTC
from pathlib import Path
from typing import Annotated

import typer

from yoriai.adapters.cli.digest import DigestFormat, FormatOption, ModelOption, print_digest
from yoriai.adapters.cli.terminal import console, progress_bars
from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.models import DEFAULT_MODEL

_DATA = Path(__file__).parent / "data"
_SAMPLE = slice(8, 12)
"""The exchange about the park."""
_CHANNEL = Phrase("#ひばり町内会", "#elm-road")
_TAGGING = Phrase(
    "架空の町内会の1週間です。まず、{count}件の発言の一文ごとにラベルを付けます。たとえば:",
    "An invented week in a neighbourhood. First, each sentence of its {count} messages is labelled. For example:",
)
_DIGESTING = Phrase(
    "次に、どの発言がどれに応えているかを調べて、まとめます:", "Then Yoriai works out who responds to whom:"
)
_NEXT = Phrase(
    "報告書にする:      yoriai demo --format html > report.html\n"
    "自分のデータで:    yoriai digest ファイル名\n"
    "In English:        yoriai demo --language en",
    "As a report:     yoriai demo --language en --format html > report.html\nOn your export:  yoriai digest FILE",
)


def demo(
    language: Annotated[Language, typer.Option(help="Which of the two invented discussions.")] = Language.JA,
    output: FormatOption = DigestFormat.TEXT,
    model: ModelOption = DEFAULT_MODEL,
) -> None:
    """Tag and digest an invented discussion. Needs no tokens and no settings."""
    from yoriai.adapters.cli.discussions import discussions_of
    from yoriai.adapters.exports.channels import ExportedChannel, read_exports
    from yoriai.bot.domain.emojis import LABEL_EMOJIS
    from yoriai.bot.wording.labels import LABEL_NAMES

    (exported,) = read_exports([_DATA / f"demo-{language}.csv"], timezone=UTC)
    with progress_bars() as progress:
        channel = ExportedChannel(_CHANNEL(language), exported.messages)
        (discussion,) = discussions_of([channel], None, None, model, progress)
    if output is DigestFormat.TEXT:
        print(_TAGGING(language, count=len(discussion.messages)), end="\n\n")
        for tagged in discussion.messages[_SAMPLE]:
            print(tagged.message.author_name)
            for sentence in tagged.sentences:
                labels = (f"[{LABEL_EMOJIS[label]} {LABEL_NAMES[label](language)}]" for label in sentence.labels)
                print("   ", sentence.text, *labels)
        print(f"\n{_DIGESTING(language)}\n")
    print_digest([discussion], None, None, UTC, language, output)
    if output is DigestFormat.TEXT:
        console.print(f"\n{_NEXT(language)}")
