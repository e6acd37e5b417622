"""A sheet of separate answers, sorted into themes. See docs/surveys.md."""

from yoriai.bot.survey.breakdown import broken_down
from yoriai.bot.survey.build import build_survey, themes_of_sentences
from yoriai.bot.survey.contents import Survey
from yoriai.bot.survey.page import survey_page

__all__ = ["Survey", "broken_down", "build_survey", "survey_page", "themes_of_sentences"]
