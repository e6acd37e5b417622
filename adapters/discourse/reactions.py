"""Counts likes, and the Reactions plugin's emojis, and finds out whose they are."""

from collections import Counter

from cachetools import LRUCache

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.emojis import emoji_of
from yoriai.adapters.discourse.forum import Forum
from yoriai.bot.domain.emojis import THUMBS_UP
from yoriai.bot.domain.messages import Reaction
from yoriai.bot.ports.platform import PlatformError

_LIKE = 2
_PAGE, _MOST_PAGES = 50, 4

EmojiCounts = tuple[tuple[str, int], ...]


class Reactions:
    """A post carries only counts. Names take a request, so they are kept until the counts change."""

    def __init__(self, forum: Forum, user_ids: LRUCache[str, str]) -> None:
        self._forum = forum
        self._user_ids = user_ids
        self._named: LRUCache[int, tuple[EmojiCounts, tuple[Reaction, ...]]] = LRUCache(50_000)

    def on(self, post: Json) -> tuple[Reaction, ...]:
        """With names, where they are known."""
        tally = self._tally(post)
        named_tally, named = self._named.get(post["id"], ((), ()))
        return named if named_tally == tally else tuple(Reaction(emoji, unnamed=count) for emoji, count in tally)

    def lack_names(self, post: Json) -> bool:
        tally = self._tally(post)
        return bool(tally) and self._named.get(post["id"], ((), ()))[0] != tally

    async def find_names(self, post: Json, *, background: bool) -> None:
        find = self._reactors if "reactions" in post else self._likers
        reactors, tally = await find(post["id"], background), self._tally(post)
        reactions = []
        for emoji, count in tally:
            members = sorted({member for its, member in reactors if its == emoji and member != self._forum.me.id})
            # The lists are cut off, at 200 people, or with an old plugin at 27.
            reactions.append(Reaction(emoji, tuple(members), max(0, count - len(members))))
        self._named[post["id"]] = tally, tuple(reactions)

    def _tally(self, post: Json) -> EmojiCounts:
        counts: Counter[str] = Counter()
        if "reactions" in post:
            # The plugin adds most reactions to the like count, the bot's among them, so that count is of no use.
            for reaction in post["reactions"]:
                counts[self._emoji(reaction["id"])] += reaction["count"]
            if own := post.get("current_user_reaction"):
                counts[self._emoji(own["id"])] -= 1
        else:
            for action in post.get("actions_summary") or ():
                if action["id"] == _LIKE:
                    counts[THUMBS_UP] = action.get("count", 0) - bool(action.get("acted"))
        return tuple(sorted((+counts).items()))

    def _emoji(self, reaction: str) -> str:
        return emoji_of(reaction, self._forum.site.like)

    async def _likers(self, post: int, background: bool) -> list[tuple[str, str]]:
        path = f"/post_action_users.json?id={post}&post_action_type_id={_LIKE}"
        found = await self._forum.find(path, background=background)
        return [(THUMBS_UP, str(user["id"])) for user in found["post_action_users"]] if found else []

    async def _reactors(self, post: int, background: bool) -> list[tuple[str, str]]:
        reactors: list[tuple[str, str]] = []
        for page in range(_MOST_PAGES):
            path = f"/discourse-reactions/posts/{post}/reactions-users-list.json?limit={_PAGE}&page={page}"
            found = await self._find(path, background)
            if found is None:
                return await self._reactors_of_old_plugin(post, background)
            reactors += [(self._emoji(user["reaction"]), str(user["id"])) for user in found["users"]]
            if (page + 1) * _PAGE >= found["total_rows"]:
                break
        return reactors

    async def _find(self, path: str, background: bool) -> Json | None:
        """A route that this version of the plugin lacks may answer with a page rather than JSON."""
        try:
            return await self._forum.find(path, background=background)
        except PlatformError as error:
            if error.detail != "HTTP 404":
                raise
        return None

    async def _reactors_of_old_plugin(self, post: int, background: bool) -> list[tuple[str, str]]:
        found = await self._find(f"/discourse-reactions/posts/{post}/reactions-users.json", background)
        reactors = []
        for reaction in found["reaction_users"] if found else ():
            members = [await self._member(user["username"].lower(), background) for user in reaction["users"]]
            reactors += [(self._emoji(reaction["id"]), member) for member in members if member]
        return reactors

    async def _member(self, username: str, background: bool) -> str | None:
        if username not in self._user_ids and (
            member := await self._forum.member_named(username, background=background)
        ):
            self._user_ids[username] = member
        return self._user_ids.get(username)
