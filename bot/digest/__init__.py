"""Where a discussion stands: waiting questions, proposals with their backers and objectors, news and topics."""

from yoriai.bot.digest.build import build_digest
from yoriai.bot.digest.model import Digest
from yoriai.bot.digest.pages import Page, digest_page, whole_digest
from yoriai.bot.digest.period import lookback
from yoriai.bot.digest.topics import with_topics

__all__ = ["Digest", "Page", "build_digest", "digest_page", "lookback", "whole_digest", "with_topics"]
