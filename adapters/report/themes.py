"""A survey's themes as part of a report, and as a report of their own."""

from collections.abc import Sequence

from jinja2 import Environment

from yoriai.adapters.report.text import web_address
from yoriai.bot.survey.contents import Survey, respondents
from yoriai.bot.survey.page import SurveyWriter
from yoriai.bot.wording import Language
from yoriai.bot.wording import survey as survey_words

_QUOTED_IN_SHORT = 7


def themes_section(environment: Environment, surveys: Sequence[Survey], language: Language, whole: bool = True) -> str:
    """Escaped HTML, with its styles. A `whole` one lists every answer, folded under its theme."""
    return environment.get_template("themes.html").render(
        surveys=[(survey, SurveyWriter(survey, language)) for survey in surveys],
        web_address=web_address,
        whole=whole,
        themes_in_short=_QUOTED_IN_SHORT,
    )


def survey_report(
    environment: Environment,
    surveys: Sequence[Survey],
    language: Language,
    pseudonyms: bool,
    title: str | None,
    whole: bool = True,
) -> str:
    figures = [
        (survey_words.QUESTIONS, len(surveys) if len(surveys) > 1 else 0),
        (survey_words.RESPONDENTS, len(respondents(surveys))),
        (survey_words.THEMES, sum(len(survey.themes) for survey in surveys)),
    ]
    return environment.get_template("survey.html").render(
        kind=survey_words.KIND,
        title=title or (surveys[0].question if len(surveys) == 1 else None),
        questions=[survey.question for survey in surveys],
        figures=figures,
        themes=themes_section(environment, surveys, language, whole),
        pseudonyms=pseudonyms,
    )
