"""Discord's part of `yoriai doctor`. It only reads, and spends none of the day's gateway logins."""

import discord

from yoriai.adapters.connector import Finding
from yoriai.adapters.discord import findings
from yoriai.adapters.discord.directory import DiscordChannel, missing_permissions
from yoriai.adapters.discord.invitation import PERMISSIONS, invitation_url
from yoriai.adapters.discord.settings import DiscordSettings


async def check_set_up(client: discord.Client, settings: DiscordSettings) -> list[Finding]:
    application = client.application
    assert application
    reads_content = application.flags.gateway_message_content or application.flags.gateway_message_content_limited
    found = [
        findings.logged_in(application.name),
        findings.MESSAGE_CONTENT if reads_content else findings.NO_MESSAGE_CONTENT,
    ]
    if application.interactions_endpoint_url:
        found.append(findings.COMMANDS_GO_ELSEWHERE)
    if not [guild async for guild in client.fetch_guilds(limit=1)]:
        found.append(findings.in_no_server(invitation_url(str(application.id))))
    return found + [await _check_channel(client, channel) for channel in settings.channels]


async def _check_channel(client: discord.Client, channel_id: str) -> Finding:
    assert client.user
    if not (channel_id.isdecimal() and int(channel_id) < 2**63):
        return findings.no_such_channel(channel_id)
    try:
        channel = await client.fetch_channel(int(channel_id))
    except discord.NotFound:
        return findings.no_such_channel(channel_id)
    except discord.Forbidden:
        return findings.hidden_channel(channel_id)
    if not isinstance(channel, DiscordChannel):
        return findings.not_a_channel(channel_id)
    # Without the gateway, a channel comes without its server's roles.
    channel.guild = await client.fetch_guild(channel.guild.id)
    missing = missing_permissions(channel, await channel.guild.fetch_member(client.user.id), tuple(PERMISSIONS))
    if missing:
        return findings.lacks(channel.name, [PERMISSIONS[name][1] for name in missing])
    return findings.channel_works(channel.name)
