"""The views in which the bot explains itself: its notice, its help, and a message's labels."""

from collections.abc import Sequence
from dataclasses import replace

from yoriai.bot.domain.emojis import LABEL_EMOJIS, WRONG
from yoriai.bot.domain.messages import Workspace
from yoriai.bot.domain.quotes import quote
from yoriai.bot.domain.views import Button, Item, Section, Text, View, plain_item
from yoriai.bot.ports.commands import SUBCOMMANDS, SUMMARY, Command
from yoriai.bot.ports.platform import Traits
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.enabling import FIRST_HISTORY
from yoriai.bot.store.messages import Stored
from yoriai.bot.wording import Language, Phrase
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
        *[words.HOW_TO_OPT_OUT_BY_BRIDGE(language)] * traits.has_bridges,
    )
    lead = words.NOTICE_PURPOSE(language, summary=traits.summary_command)
    return View(words.NOTICE_TITLE(language), lead, (Section("", tuple(map(plain_item, facts))),))


def warning_view(traits: Traits, language: Language) -> View:
    footer = words.HOW_TO_OPT_OUT_BY_BRIDGE(language) if traits.has_bridges else ""
    return View(words.WARNING_TITLE(language), words.OPT_OUTS_LOST(language, command=traits.command), footer=footer)


def help_view(traits: Traits, shown: Sequence[Label], for_moderator: bool, language: Language) -> View:
    """One screen. The rest is a button away."""
    names = {"command": traits.command, "summary": traits.summary_command}
    jobs = (*words.HELP_JOBS, *words.HELP_MODERATORS_JOBS * for_moderator)
    items = tuple(_usage(typed(language, **names), does(language)) for typed, does in jobs)
    emojis = words.HELP_EMOJIS_IN_SHORT(language, emojis=label_names(shown, language)) if shown else ""
    more = "" if traits.buttons else words.MORE_HELP_BY_COMMAND(language, **names)
    buttons = (Button(words.HELP_EMOJIS(language), "help:emojis"), Button(words.ALL_COMMANDS(language), "help:all"))
    return View(words.HELP_TITLE(language), "", (Section("", items),), f"{emojis}\n{more}".strip(), buttons)


def meanings_view(traits: Traits, shown: Sequence[Label], for_moderator: bool, language: Language) -> View:
    def meaning(label: Label) -> Item:
        note = "" if label in shown else words.HELP_NOT_SHOWN(language)
        return _usage(label_name(label, language), LABEL_MEANINGS[label](language) + note)

    footer = words.HELP_CORRECTING(language, wrong=WRONG) if for_moderator and traits.buttons else ""
    return View(
        words.HELP_EMOJIS(language), words.HELP_LEAD(language), (Section("", tuple(map(meaning, LABELS))),), footer
    )


def commands_view(traits: Traits, for_moderator: bool, language: Language) -> View:
    def section(heading: Phrase, for_everyone: bool) -> Section:
        commands = (each for each in SUBCOMMANDS if each.for_everyone is for_everyone)
        return Section(
            heading(language), tuple(_usage(_typed(traits, it), it.description(language)) for it in commands)
        )

    sections = (section(words.HELP_MEMBERS, True), *[section(words.HELP_MODERATORS, False)] * for_moderator)
    return View(words.ALL_COMMANDS(language), sections=sections)


def usage_view(traits: Traits, command: Command, language: Language) -> View:
    options = tuple((Text(f"{option.name}: {option.description(language)}"),) for option in command.options)
    item = replace(_usage(_typed(traits, command), command.description(language)), details=options)
    return View(sections=(Section("", (item,)),))


def _typed(traits: Traits, command: Command) -> str:
    return traits.summary_command if command is SUMMARY else f"{traits.command} {command.name}"


def _usage(term: str, meaning: str) -> Item:
    return Item((Text(term, bold=True), Text(f"  {meaning}")))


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
