"""The words of a survey's digest."""

from yoriai.bot.wording import Phrase

TITLE = Phrase("{question}の回答のまとめ", "Themes in {question}")
ANSWERS = Phrase("回答{count:,}件", "{count:,} answers")
ONE_ANSWER = Phrase("回答1件", "1 answer")
STATEMENTS = Phrase("意見{count:,}件", "{count:,} statements")
ONE_STATEMENT = Phrase("意見1件", "1 statement")
BLANK = Phrase("ほかに「特になし」などが{count:,}件", "{count:,} more that said nothing, such as “None”")
NO_ANSWERS = Phrase("内容のある回答は見当たりません。", "No answer that says anything was found.")
NO_THEMES = Phrase("何人もが挙げたテーマは見当たりません。", "No theme was found that several people share.")

HEADING = Phrase("{name}：{count}", "{name}: {count}")
RANKED = Phrase("{rank}. {name}", "{rank}. {name}")
SHARE = Phrase("{count}（{share:.0%}）", "{count} ({share:.0%})")
SEGMENT = Phrase("{value} {total:,}人中{count:,}人", "{value}: {count:,} of {total:,}")
BY = Phrase("「{column}」別：", "By “{column}” — ")
NOT_GIVEN = Phrase("（無回答）", "(not given)")
OTHER_VALUES = Phrase("（そのほか）", "(all others)")
VOTES = Phrase("賛成 {up:,}・反対 {down:,}", "{up:,} for, {down:,} against")
SMALLER_THEMES = Phrase("そのほかのテーマ", "Smaller themes")
REST = Phrase("どのテーマにも入らないもの", "In no theme")

HOW_SORTED = Phrase(
    "テーマは機械が分けたもので、人数は目安です。1人が複数のテーマに入ることがあり、同じテーマに逆の意見も入ります。",
    "A machine sorted the answers, so the counts are approximate. One person may raise several themes, and a theme may hold opposite views.",
)

KIND = Phrase("アンケートの報告書", "Survey report")
THEMES = Phrase("テーマ", "Themes")
THEME = Phrase("テーマ", "Theme")
RESPONDENTS = Phrase("回答した人", "Respondents")
QUESTIONS = Phrase("設問", "Questions")
EVERYONE = Phrase("全体", "Everyone")
TABLE_BY = Phrase("「{column}」別の人数", "People by “{column}”")
TABLE_NOTE = Phrase(
    "割合は、その列の人のうちテーマを挙げた人の割合です。", "Percentages are of the people in that column."
)
READ_ALL = Phrase("すべて読む（{count:,}件）", "Read all ({count:,})")
HOW_MADE = Phrase(
    "この報告書は Yoriai が作りました。引用は書いた人の言葉そのままです。",
    "Made with Yoriai. Quotes are the writers’ own words.",
)
