"""Saves what a loopback platform holds, as its usual exporter would: bots, their posts and their reactions included."""

from tests.discord import world as discord
from tests.exports.samples import write, zipped


def export(far, channel, folder):
    """The paths to read."""
    return {"slack": _slack, "discord": _discord, "discourse": _discourse}[far.name](far, channel, folder)


def _slack(far, channel, folder):
    room = far.channels[channel]
    files = {
        "channels.json": [{"id": channel, "name": "hall"}],
        "users.json": list(far.users.values()),
        "hall/2026-04-06.json": [room.view(ts) for ts in room.messages],
    }
    return [zipped(folder / "export.zip", files)]


def _discord(far, channel, folder):
    """DiscordChatExporter's JSON, with a file for each thread."""
    world, top = far.world, far.world.channels[channel]

    def person(member):
        return {"id": member, "name": world.users[member].name, "isBot": world.users[member].bot}

    def message(its):
        reference = its.body.get("message_reference")
        return {
            "id": its.id,
            "type": "Reply" if reference else "Default",
            "timestamp": discord.time_of(its.id).isoformat(),
            "content": its.body.get("content", ""),
            "author": person(its.author.id),
            "mentions": [person(member) for member in its.body.get("mentions", ())],
            "reference": reference and {"messageId": reference["message_id"]},
            "reactions": [
                {"emoji": discord.emoji_json(emoji), "count": len(users), "users": [person(each) for each in users]}
                for emoji, users in its.reactions.items()
                if users
            ],
        }

    def file(place):
        about = {"id": place.id, "name": place.name, "type": "GuildPublicThread" if place.parent else "GuildTextChat"}
        about |= {"categoryId": top.id, "category": top.name} if place.parent else {}
        messages = [message(world.messages[str(number)]) for number in place.message_ids]
        return write(
            folder / f"{place.id}.json", {"guild": {"id": top.guild.id}, "channel": about, "messages": messages}
        )

    return [file(place) for place in world.channels.values() if top in (place, place.parent) and place.message_ids]


def _discourse(far, channel, folder):
    """Each topic's /t/ID.json as a visitor gets it, which does not say which reaction is the bot's."""

    def file(topic):
        posts = [far.world.post_json(post) | {"current_user_reaction": None} for post in topic.posts.values()]
        return write(folder / f"{topic.id}.json", far.world.topic_json(topic) | {"post_stream": {"posts": posts}})

    return [file(topic) for topic in far.world.topics.values() if topic.category is far.category(channel)]
