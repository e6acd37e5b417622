"""Logging in, and the checks of `yoriai doctor`, which name the same causes."""

from dataclasses import dataclass

from yoriai.adapters.connector import Finding, LoginError
from yoriai.adapters.slack import wording
from yoriai.adapters.slack.access import joined_channel_info
from yoriai.adapters.slack.api import REMOVED, SlackApi
from yoriai.adapters.slack.directory import SlackDirectory
from yoriai.adapters.slack.manifest import SCOPES
from yoriai.adapters.slack.settings import SlackSettings
from yoriai.bot.domain.messages import Origin, Workspace
from yoriai.bot.ports.platform import Failure, PlatformError

UNINSTALLED = Finding(wording.UNINSTALLED, wording.REINSTALL)


@dataclass(frozen=True, slots=True)
class Identity:
    workspace: Workspace
    name: str
    url: str
    user: str
    user_name: str
    bot: str
    missing_scopes: tuple[str, ...]


async def log_in(api: SlackApi) -> Identity:
    """Raises `PlatformError` only in an outage."""
    try:
        answer = await api.call("auth.test")
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        raise LoginError(UNINSTALLED if error.detail in REMOVED else _bot_token_refused(error.detail)) from None
    # With a person's token the bot would react and post as that person.
    if not answer["bot_id"]:
        raise LoginError(_bot_token_refused("not_allowed_token_type"))
    # Such a token names no workspace, so every member would pass for an outsider.
    if answer["is_enterprise_install"]:
        raise LoginError(Finding(wording.INSTALLED_FOR_ORGANISATION, wording.INSTALL_IN_A_WORKSPACE))
    granted = answer.headers.get("x-oauth-scopes", "").replace(" ", "").split(",")
    missing = tuple(scope for scope in SCOPES if scope not in granted)
    workspace = Workspace(Origin.SLACK, answer["team_id"])
    return Identity(
        workspace, answer["team"], answer["url"], answer["user_id"], answer["user"], answer["bot_id"], missing
    )


async def socket_url(app_api: SlackApi) -> str:
    """Raises `PlatformError` only in an outage."""
    try:
        return str((await app_api.call("apps.connections.open"))["url"])
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        raise LoginError(Finding(wording.APP_TOKEN_REFUSED, wording.MAKE_APP_TOKEN, {"code": error.detail})) from None


def scopes_finding(identity: Identity) -> Finding:
    if identity.missing_scopes:
        return Finding(wording.SCOPES_MISSING, wording.ADD_SCOPES, {"scopes": ", ".join(identity.missing_scopes)})
    return Finding(wording.SCOPES_GRANTED)


async def check_setup(api: SlackApi, app_api: SlackApi, settings: SlackSettings) -> list[Finding]:
    findings = []
    try:
        try:
            identity = await log_in(api)
            findings += [Finding(wording.BOT_TOKEN_WORKS, values={"team": identity.name}), scopes_finding(identity)]
            findings += [await _channel_finding(api, channel) for channel in settings.channels]
            if "users:read" not in identity.missing_scopes:
                findings += [
                    Finding(wording.MODERATOR_UNKNOWN, wording.COPY_MEMBER_ID, {"member": member})
                    for member in settings.moderators
                    if await SlackDirectory(api, identity.workspace.id).account(member) is None
                ]
        except LoginError as error:
            findings.append(error.finding)
        await socket_url(app_api)
        findings.append(Finding(wording.APP_TOKEN_WORKS))
    except LoginError as error:
        findings.append(error.finding)
    except PlatformError as error:
        findings.append(
            Finding(wording.UNREACHABLE, wording.CHECK_NETWORK, {"url": settings.api_url, "code": error.detail})
        )
    return findings


def _bot_token_refused(code: str) -> Finding:
    return Finding(wording.BOT_TOKEN_REFUSED, wording.COPY_BOT_TOKEN, {"code": code})


async def _channel_finding(api: SlackApi, channel: str) -> Finding:
    try:
        info = await joined_channel_info(api, channel)
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        fix = wording.ADD_SCOPES if error.detail.startswith("missing_scope") else wording.INVITE
        return Finding(wording.CHANNEL_UNREADABLE, fix, {"channel": channel, "code": error.detail})
    if info.get("is_archived"):
        return Finding(wording.CHANNEL_ARCHIVED, wording.UNARCHIVE, {"name": info["name"]})
    return Finding(wording.CHANNEL_READABLE, values={"name": info["name"]})
