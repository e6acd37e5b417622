"""Enabling, pausing and disabling a channel, and choosing its emojis and language."""

from collections.abc import Sequence
from dataclasses import replace

from yoriai.bot.chat.call import Call, RefusalError
from yoriai.bot.chat.correcting import parse_labels
from yoriai.bot.domain.views import Button, View
from yoriai.bot.runtime import enabling
from yoriai.bot.runtime.checking import check_access
from yoriai.bot.runtime.explaining import label_name, label_names
from yoriai.bot.store import channels, disabling, erasure, erasure_record, messages, workspaces
from yoriai.bot.store.channels import Channel, State
from yoriai.bot.store.erasure_record import Erased, Erasure
from yoriai.bot.wording import Language
from yoriai.bot.wording import moderation as words
from yoriai.bot.wording.replies import NOT_ENABLED
from yoriai.classifier.labels import LABELS, Label

_LANGUAGES = {"ja": Language.JA, "japanese": Language.JA, "日本語": Language.JA}
_LANGUAGES |= {"en": Language.EN, "english": Language.EN, "英語": Language.EN}


async def enable(call: Call) -> View:
    place = call.place.whole_channel
    if not place.channel:
        raise RefusalError(words.NEEDS_CHANNEL)
    name = await call.platform.channel_name(place)
    await call.require_reader(place)
    async with call.core.database.write() as db:
        channel = await channels.add_channel(db, place)
        await channels.set_name(db, channel, name)
        await enabling.enable(call.core, db, channel, resumed=call.sent[1])
    call.core.catch_up(place)
    done = {State.OFF: words.ENABLED, State.PAUSED: words.RESUMED, State.ON: words.ALREADY_ENABLED}
    return call.reply(done[channel.state], name=name)


async def pause(call: Call) -> View:
    since, channel = call.sent[0], await call.channel()
    async with call.core.database.write() as db:
        await channels.set_state(db, channel, State.PAUSED, since)
        await erasure.erase_since(db, channel, since)
    return call.reply(words.PAUSED, name=channel.name)


async def disable(call: Call) -> View:
    """Nobody can be shown to read a channel that is lost, so any moderator may disable one, from anywhere."""
    channel = await _to_disable(call)
    lost = channel.loss is not None or not await check_access(call.core, channel)
    if not lost:
        await call.channel(channel.place)
        await call.require_moderator(channel.place)
    now = max(call.core.now(), channel.enabled_at)
    async with call.core.database.write() as db:
        count, _ = await messages.counts(db, channel)
        await erasure_record.record(db, Erasure(call.workspace, Erased.DISABLED, now, channel.place.channel))
        await disabling.turn_off(db, channel, now)
        await disabling.erase_batch(db, channel.id)
    call.core.catch_up(channel.place)  # It finds the channel off, and takes its trouble out of status.
    return call.reply(words.LOST_DISABLED if lost else words.DISABLED, name=channel.name, count=count)


async def _to_disable(call: Call) -> Channel:
    named = call.argument("channel").strip("<#>")
    async with call.core.database.read() as db:
        known = [
            each for each in await channels.channels_of(db, call.workspace) if each.state is not State.OFF or each.loss
        ]
    found = [each for each in known if each.place.channel == (named or call.place.channel)]
    found = found or [each for each in known if each.name == named]
    if len(found) != 1:
        raise RefusalError(words.WHICH_CHANNEL if named else NOT_ENABLED)
    return found[0]


async def choose_emojis(call: Call) -> View:
    channel, typed = await call.channel(), call.argument("labels")
    return await _set_emojis(call, channel, parse_labels(typed)) if typed else _emojis_view(call, channel)


async def switch_emoji(call: Call, name: str, state: str) -> View:
    channel = await call.channel()
    labels = [label for label in LABELS if (state == "on" if label == name else label in channel.emoji_labels)]
    return replace(await _set_emojis(call, channel, labels), replaces=True)


async def choose_language(call: Call) -> View:
    language = _LANGUAGES.get(call.argument("language").lower())
    if language is None:
        raise RefusalError(words.BAD_LANGUAGE)
    async with call.core.database.write() as db:
        await workspaces.set_language(db, call.workspace, language)
    return View(lead=words.LANGUAGE_SET(language))


async def _set_emojis(call: Call, channel: Channel, labels: Sequence[Label]) -> View:
    async with call.core.database.write() as db:
        await channels.set_emoji_labels(db, channel, labels)
    return _emojis_view(call, replace(channel, emoji_labels=tuple(labels)))


def _emojis_view(call: Call, channel: Channel) -> View:
    def switch(label: Label) -> Button:
        on = label in channel.emoji_labels
        return Button(
            f"{'✓ ' if on else ''}{label_name(label, call.language)}", f"emoji:{label}:{'off' if on else 'on'}", on
        )

    lead = call.say(words.EMOJIS, name=channel.name, labels=label_names(channel.emoji_labels, call.language))
    if not call.platform.traits.buttons:
        lead += f"\n{call.say(words.EMOJIS_BY_COMMAND)}"
    return View(lead=lead, footer=call.say(words.EMOJIS_ADVICE), buttons=tuple(map(switch, LABELS)))
