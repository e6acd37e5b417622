"""Groups a survey's answers by what they are about. See docs/surveys.md."""

from yoriai.classifier.themes.blank import says_nothing
from yoriai.classifier.themes.grouping import Group, find_groups
from yoriai.classifier.themes.placing import Embed

__all__ = ["Embed", "Group", "find_groups", "says_nothing"]
