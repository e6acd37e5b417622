"""Finds what identifies a person in a text: names, links and contact details. See docs/pseudonyms.md."""

from yoriai.classifier.names.finder import Finder, Identifier, IdentifierKind

__all__ = ["Finder", "Identifier", "IdentifierKind"]
