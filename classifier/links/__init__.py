"""Finds the earlier posts that a post responds to, and how. `docs/links.md` describes the method."""

from yoriai.classifier.links.context import WINDOW
from yoriai.classifier.links.conversations import conversations
from yoriai.classifier.links.linker import link_remarks
from yoriai.classifier.links.remarks import Remark

__all__ = ["WINDOW", "Remark", "conversations", "link_remarks"]
