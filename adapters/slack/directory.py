"""Names, languages and who is a bot. These are cached, so they never decide what anyone may do."""

import asyncio
import re
import time
from collections.abc import Collection, Iterable
from contextlib import suppress

from yoriai.adapters.slack.api import Json, SlackApi
from yoriai.adapters.slack.messages import display_name, mentioned_users, user_of
from yoriai.adapters.slack.written import written_text
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.wording import Language

_LIFETIME = 3600
_ROSTER_FROM = 20
"""So many lookups at once would use up the `users.info` calls that commands need."""
_ROSTER_PAGES = 10
_UNLABELLED_CHANNEL = re.compile(r"<#([CG][A-Z0-9]+)\|?>")


def ids_in(raw: Json) -> set[str]:
    """The members and channels that a message needs looked up."""
    if not (user := user_of(raw)):
        return set()
    reactors = (each for reaction in raw.get("reactions", ()) for each in reaction.get("users", ()))
    return {user, *mentioned_users(raw), *reactors, *_UNLABELLED_CHANNEL.findall(written_text(raw))}


def belongs_to(account: Json, team: str) -> bool:
    """On Enterprise Grid, `team_id` may be missing, the organisation's, or just one of a member's workspaces."""
    teams = (account.get("team_id"), *account.get("teams", ()), *account.get("enterprise_user", {}).get("teams", ()))
    return team in teams and not account.get("is_stranger")


class SlackDirectory:
    def __init__(self, api: SlackApi, team: str) -> None:
        self.names: dict[str, str] = {}
        """Of members and public channels. A private channel's name may be a secret."""
        self.languages: dict[str, Language] = {}
        self.bots: set[str] = set()
        self.uncounted: set[str] = set()
        """Bots and outsiders, whose reactions are not stored."""
        self._api = api
        self._team = team
        self._is_outsider: dict[str, bool] = {}
        self._unknown: set[str] = set()
        self._expiry: dict[str, float] = {}
        self._lookups: dict[str, asyncio.Task[None]] = {}
        self._roster_expiry = 0.0

    async def account(self, member: str) -> Json | None:
        """The member as Slack knows them now, or None where it knows nobody."""
        try:
            account: Json = (await self._api.call("users.info", user=member, include_locale=True))["user"]
        except PlatformError as error:
            if error.failure is Failure.REFUSED:
                self._unknown.add(member)
                return None
            raise
        self.remember(account)
        return account

    async def accounts(self, members: Collection[str]) -> list[Json | None]:
        roster = await self._roster() if len(members) >= _ROSTER_FROM else {}
        return [roster.get(member) or await self.account(member) for member in members]

    def is_by_an_outsider(self, raw: Json) -> bool:
        """Whether its author is in another workspace, and so cannot run a command to opt out. Raises while unknown."""
        if (known := self._is_outsider.get(raw["user"])) is not None:
            return known
        if (raw.get("user_team") or raw.get("team") or self._team) == self._team:
            return False
        if raw["user"] in self._unknown:
            return True
        raise PlatformError(Failure.UNAVAILABLE, "users.info")

    def look_up(self, ids: Iterable[str]) -> set[asyncio.Task[None]]:
        """Refreshes stale entries in the background. Returns the lookups of those never seen before."""
        awaited = set()
        for key in self._stale(ids):
            if key not in self._lookups:
                self._lookups[key] = asyncio.create_task(self._look_up(key))
            if key not in self._expiry:
                awaited.add(self._lookups[key])
        return awaited

    async def wait_for(self, ids: Iterable[str], seconds: float) -> bool:
        """Whether the lookups ended in time. If not, they go on."""
        lookups = self.look_up(ids)
        return not lookups or not (await asyncio.wait(lookups, timeout=max(seconds, 0)))[1]

    async def learn(self, ids: Collection[str]) -> None:
        """For history, which can wait. A name that cannot be had stays unknown."""
        if len(self._stale(ids)) >= _ROSTER_FROM and self._roster_expiry <= time.monotonic():
            self._roster_expiry = time.monotonic() + _LIFETIME
            with suppress(PlatformError):
                await self._roster()
        for key in ids:
            self.look_up((key,))
            if key in self._lookups:
                await asyncio.wait([self._lookups[key]])

    def expire(self) -> None:
        """After a gap, in which a change of name may have gone untold."""
        self._expiry, self._roster_expiry = dict.fromkeys(self._expiry, 0), 0

    def close(self) -> None:
        for lookup in self._lookups.values():
            lookup.cancel()

    def _stale(self, ids: Iterable[str]) -> set[str]:
        return {key for key in ids if self._expiry.get(key, 0) <= time.monotonic()}

    async def _roster(self) -> dict[str, Json]:
        """The workspace's accounts as they are now. In a very large one, only the first few thousand."""
        accounts: dict[str, Json] = {}
        pages = 0
        async for page in self._api.pages("users.list", "members", limit=500, include_locale=True):
            for account in page:
                accounts[account["id"]] = account
                self.remember(account)
            if (pages := pages + 1) == _ROSTER_PAGES:
                break
        return accounts

    async def _look_up(self, key: str) -> None:
        try:
            if key.startswith(("U", "W")):
                await self.account(key)
            elif not (channel := (await self._api.call("conversations.info", channel=key))["channel"]).get(
                "is_private", True
            ):
                self.names[key] = channel["name"]
        except PlatformError as error:
            if error.failure is Failure.UNAVAILABLE:
                return
        finally:
            del self._lookups[key]
        self._expiry[key] = time.monotonic() + _LIFETIME

    def remember(self, account: Json) -> None:
        member = account["id"]
        self.names[member] = display_name(account)
        if locale := account.get("locale"):
            self.languages[member] = Language.JA if locale.startswith("ja") else Language.EN
        # A deactivated account on Enterprise Grid may name no workspace at all.
        names_a_team = account.get("team_id") or account.get("is_stranger") or not account.get("deleted")
        self._is_outsider[member] = bool(names_a_team) and not belongs_to(account, self._team)
        (self.uncounted.add if account.get("is_bot") or self._is_outsider[member] else self.uncounted.discard)(member)
        if account.get("is_bot"):
            self.bots.add(member)
        self._expiry[member] = time.monotonic() + _LIFETIME
