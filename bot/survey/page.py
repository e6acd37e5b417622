"""A survey as one screen, or whole."""

from collections.abc import Iterator
from typing import NamedTuple

from yoriai.bot.domain.quotes import one_line, shortened
from yoriai.bot.domain.views import Item, Section, Text, View, plain_item
from yoriai.bot.survey.contents import Answer, Segment, Survey, Theme
from yoriai.bot.wording import Language, digest
from yoriai.bot.wording import survey as words

_THEMES_ON_A_SCREEN = 7
_QUOTES_ON_A_SCREEN = 2
_SMALLER_NAMED = 10


class SurveyPage(NamedTuple):
    view: View
    has_more: bool


def survey_page(survey: Survey, language: Language, everything: bool = False) -> SurveyPage:
    writer = SurveyWriter(survey, language)
    shown = survey.themes if everything else survey.themes[:_THEMES_ON_A_SCREEN]
    smaller = survey.themes[len(shown) :]
    sections = [
        Section(
            words.HEADING(language, name=words.RANKED(language, rank=rank, name=theme.name), count=writer.size(theme)),
            (
                *(
                    writer.item(each, everything)
                    for each in theme.typical[: None if everything else _QUOTES_ON_A_SCREEN]
                ),
                *map(plain_item, writer.breakdowns(theme)),
            ),
        )
        for rank, theme in enumerate(shown, start=1)
    ]
    if smaller:
        named = (f"{theme.name} ({len(theme.people):,})" for theme in smaller[:_SMALLER_NAMED])
        line = " / ".join([*named, *(["…"] if smaller[_SMALLER_NAMED:] else [])])
        sections.append(Section(words.SMALLER_THEMES(language), (plain_item(line),)))
    # With no theme to stand for them, the answers themselves are all that there is to show.
    listed = survey.rest.answers[: None if everything else _THEMES_ON_A_SCREEN * _QUOTES_ON_A_SCREEN]
    rest = survey.rest.typical[:_QUOTES_ON_A_SCREEN] if survey.themes and not everything else listed
    if rest:
        heading = words.HEADING(language, name=words.REST(language), count=writer.answers(len(survey.rest.answers)))
        sections.append(Section(heading, tuple(writer.item(each, everything) for each in rest)))
    title = words.TITLE(language, question=digest.QUOTED(language, text=shortened(one_line(survey.question))))
    view = View(title, writer.lead(), tuple(sections), words.HOW_SORTED(language) if survey.themes else "")
    return SurveyPage(view, not everything and (bool(survey.themes) or len(rest) < len(survey.rest.answers)))


class SurveyWriter:
    """The phrases that the screen and the report share."""

    def __init__(self, survey: Survey, language: Language) -> None:
        self._survey, self._language = survey, language

    def lead(self) -> str:
        survey, language = self._survey, self._language
        counts = [self.answers(survey.answers)]
        if len(survey.people) != survey.answers:
            counts.append(self.people(len(survey.people)))
        if survey.blank:
            counts.append(words.BLANK(language, count=survey.blank))
        remark = "" if survey.themes else (words.NO_THEMES if survey.answers else words.NO_ANSWERS)(language)
        return f"{digest.DOT(language).join(counts)}\n{remark}".strip()

    def size(self, theme: Theme) -> str:
        """A poll's writers are few beside its voters, so a share of them would mislead."""
        people = self.people(len(theme.people))
        if self._survey.voted:
            return digest.DOT(self._language).join((people, self.answers(len(theme.answers))))
        return words.SHARE(self._language, count=people, share=len(theme.people) / len(self._survey.people))

    def people(self, count: int) -> str:
        return (digest.ONE_PERSON if count == 1 else digest.PEOPLE)(self._language, count=count)

    def answers(self, count: int) -> str:
        one, many = (words.ONE_STATEMENT, words.STATEMENTS) if self._survey.voted else (words.ONE_ANSWER, words.ANSWERS)
        return (one if count == 1 else many)(self._language, count=count)

    def votes(self, answer: Answer) -> str:
        return words.VOTES(self._language, up=answer.votes[0], down=answer.votes[1]) if answer.votes else ""

    def value(self, segment: Segment) -> str:
        if segment.value:
            return shortened(one_line(segment.value), 40)
        return (words.OTHER_VALUES if segment.value is None else words.NOT_GIVEN)(self._language)

    def item(self, answer: Answer, uncut: bool) -> Item:
        text = answer.quote.text if uncut else shortened(answer.quote.text)
        line = [Text(f"{digest.QUOTED(self._language, text=text)} {self.votes(answer)}".rstrip())]
        return Item((*line, Text(" "), Text(digest.LINK, answer.quote.url)) if answer.quote.url else tuple(line))

    def breakdowns(self, theme: Theme) -> Iterator[str]:
        language = self._language
        for breakdown in self._survey.breakdowns:
            counts = (
                words.SEGMENT(language, value=self.value(each), count=each.among(theme), total=len(each.people))
                for each in breakdown.segments
            )
            yield words.BY(language, column=shortened(one_line(breakdown.column), 40)) + " / ".join(counts)
