"""The views in which the bot explains itself: its notice, its help, and a message's labels."""

from collections.abc import Sequence

from yoriai.bot.domain.emojis import LABEL_EMOJIS, WRONG
from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.quotes import quote
from yoriai.bot.domain.views import Item, Section, Text, View, plain_item
from yoriai.bot.ports.commands import SUBCOMMANDS, SUMMARY, Command
from yoriai.bot.ports.platform import Traits
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.enabling import FIRST_HISTORY
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language
from yoriai.bot.wording import notices as words
from yoriai.bot.wording.labels import LABEL_MEANINGS, LABEL_NAMES
from yoriai.classifier.labels import LABELS, Label

MOST_SENTENCES_LISTED = 40


def label_name(label: Label, language: Language) -> str:
    return f"{LABEL_EMOJIS[label]} {LABEL_NAMES[label](language)}"


def label_names(labels: Sequence[Label], language: Language) -> str:
    return " ".join(label_name(label, language) for label in labels) or words.NO_LABEL(language)


def notice_view(core: Core, workspace: Workspace, language: Language) -> View:
    traits, days = core.platforms.of(workspace).traits, core.settings.retention_days
    facts = (
        words.STORED(language, days=days, history=min(days, FIRST_HISTORY.days)),
        words.PRIVACY(language),
        (words.LEARNS if core.learns_from_members(workspace) else words.DOES_NOT_LEARN)(language),
        words.HOW_TO_OPT_OUT(language, command=traits.command),
    )
    lead = words.NOTICE_PURPOSE(language, summary=traits.summary_command)
    return View(words.NOTICE_TITLE(language), lead, (Section("", tuple(map(plain_item, facts))),))


def warning_view(traits: Traits, language: Language) -> View:
    return View(words.WARNING_TITLE(language), words.OPT_OUTS_LOST(language, command=traits.command))


def help_view(traits: Traits, shown: Sequence[Label], for_moderator: bool, language: Language) -> View:
    def meaning(label: Label) -> Item:
        note = "" if label in shown else words.HELP_NOT_SHOWN(language)
        return Item((Text(label_name(label, language), bold=True), Text(f"  {LABEL_MEANINGS[label](language)}{note}")))

    def usage(command: Command) -> Item:
        typed = traits.summary_command if command is SUMMARY else f"{traits.command} {command.name}"
        return Item((Text(typed, bold=True), Text(f"  {command.description(language)}")))

    sections = [
        Section(words.HELP_EMOJIS(language), tuple(map(meaning, LABELS))),
        Section(words.HELP_MEMBERS(language), tuple(usage(each) for each in SUBCOMMANDS if each.for_everyone)),
    ]
    if for_moderator:
        sections += [
            Section(
                words.HELP_MODERATORS(language), tuple(usage(each) for each in SUBCOMMANDS if not each.for_everyone)
            )
        ]
    footer = words.HELP_CORRECTING(language, wrong=WRONG) if for_moderator and traits.buttons else ""
    return View(words.HELP_TITLE(language), words.HELP_LEAD(language), tuple(sections), footer)


def labels_view(stored: Stored, traits: Traits, language: Language) -> View:
    items = tuple(
        Item(
            (Text(f"{number}. {quote(stored.message.text, each.span)}"),),
            ((Text(label_names(each.labels, language)),),),
        )
        for number, each in enumerate(stored.tagged.sentences[:MOST_SENTENCES_LISTED], start=1)
    )
    if not items:
        return View(words.LABELS_TITLE(language), words.NO_SENTENCES(language))
    footer = "" if traits.buttons else words.CORRECT_BY_COMMAND(language, command=traits.command)
    return View(words.LABELS_TITLE(language), sections=(Section("", items),), footer=footer)
