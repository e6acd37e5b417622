"""The page that tells an absent member what happened and what needs them. `docs/digest.md` gives its rules."""

from yoriai.bot.digest.build import build_digest
from yoriai.bot.digest.contents import Digest
from yoriai.bot.digest.pages import Page, digest_page, whole_digest
from yoriai.bot.digest.timeline import lookback

__all__ = ["Digest", "Page", "build_digest", "digest_page", "lookback", "whole_digest"]
