"""The digest's words. They say what was seen, never what is so."""

from yoriai.bot.wording import Phrase

TITLE = Phrase("{channels} のまとめ", "Digest of {channels}")
MORE_CHANNELS = Phrase("{channels} ほか{count}件", "{channels} and {count} more")
CONTINUED = Phrase("（続き {page}/{pages}）", " (continued, {page}/{pages})")
DOT = Phrase("・", " · ")
RANGE = Phrase("{since}〜{until}", "{since} – {until}")
QUOTED = Phrase("「{text}」", "“{text}”")
LINK = "↗"

MESSAGES = Phrase("{count:,}件", "{count:,} messages")
ONE_MESSAGE = Phrase("1件", "1 message")
PEOPLE = Phrase("{count:,}人", "{count:,} people")
ONE_PERSON = Phrase("1人", "1 person")
POLL_ACTIVITY = Phrase(
    "{writers:,}人が書いた{statements:,}件の意見", "{statements:,} statements written by {writers:,} people"
)
WEEK_BEFORE = Phrase("（前の週 {activity}）", " (the week before: {activity})")
PERIOD_BEFORE = Phrase("（前の期間 {activity}）", " (the period before: {activity})")
NO_MESSAGES = Phrase("この期間の発言は見当たりません。", "No messages were found in this period.")
NO_ITEMS = Phrase(
    "答えを待つ質問や、目立った提案は見当たりません。", "No waiting question or clear proposal was found."
)
MINOR_QUESTIONS = Phrase(
    "会話の途中で出て、答えが見当たらない質問が{count:,}件あります。",
    "Questions raised in passing, with no answer found: {count:,}.",
)
ONLY_MINOR_ITEMS = Phrase(
    "目立った質問や提案はありません。会話の途中で出たものが{count:,}件あります。",
    "No question or proposal stands out. Raised in passing: {count:,}.",
)

QUESTIONS = Phrase("❓ 答えが見当たらない質問", "❓ Questions with no answer found")
SUPPORTED = Phrase("💡 賛成が集まっている提案", "💡 Proposals gathering support")
DIVIDED = Phrase("⚖️ 意見が分かれている提案", "⚖️ Proposals that divide opinion")
OPEN = Phrase("💬 新しい提案・話し合い中の提案", "💬 Proposals that are new or under discussion")
UNDATED = Phrase("💬 出ている提案", "💬 Proposals made")
SILENT = Phrase("🌱 反応が見当たらない提案", "🌱 Proposals with no response found")
NEWS = Phrase("📌 決まったこと・お知らせ", "📌 Decisions and news")
POLL_QUESTIONS = Phrase("❓ 寄せられた質問", "❓ Questions raised")
POLL_SUPPORTED = Phrase("💡 賛成が集まっている意見", "💡 Statements gathering support")
POLL_DIVIDED = Phrase("⚖️ 賛否が分かれている意見", "⚖️ Statements that divide opinion")
POLL_OPPOSED = Phrase("✋ 反対が多い意見", "✋ Statements that most voters reject")
POLL_OPEN = Phrase("💬 票がまだ少ない意見", "💬 Statements with few votes")
SOME_OF = Phrase("（{total:,}件のうち{shown}件）", " ({shown} of {total:,})")

FIRST_POST = Phrase("初投稿", "first post")
JUST_NOW = Phrase("たった今", "just now")
MINUTES_AGO = Phrase("{count}分前", "{count} min ago")
HOURS_AGO = Phrase("{count}時間前", "{count} h ago")
A_DAY_AGO = Phrase("1日前", "1 day ago")
DAYS_AGO = Phrase("{count}日前", "{count} days ago")
SAME_QUESTION = Phrase("同じ質問 +{count}人", "also asked by {count} more")
SAME_PROPOSAL = Phrase("同じ提案 +{count}人", "also proposed by {count} more")
MAYBE_UNREAD = Phrase("読めていない発言に答えがあるかもしれません", "an unread post may answer it")
DECIDED = Phrase("運営が決定", "marked decided by a moderator")
MISCOUNTED = Phrase("運営の指摘により、人数は表示していません", "Counts are withheld: a moderator said they were wrong")

FOR = Phrase("賛成 {count:,}人", "{count:,} for")
AGAINST = Phrase("反対 {count:,}人", "{count:,} against")
BY_REPLY = Phrase("返信{count}", "{count} by reply")
BY_REACTION = Phrase("{emoji}{count}", "{emoji} {count}")
OPENING = Phrase("（", " (")
CLOSING = Phrase("）", ")")

SEQUEL = Phrase("続けて", "Then: ")
FOLLOWED_BY = Phrase("続く発言", "Followed by: ")
OBJECTION = Phrase("反対", "Objection: ")
LIKELY_OBJECTION = Phrase("異論かもしれない発言", "Possible objection: ")
NO_REPLY = Phrase("（返信は見当たりません）", " (no reply found)")
EXPERIENCE = Phrase("経験", "Experience: ")
REPORT = Phrase("その後の報告", "Reported since: ")
ITS_PROPOSAL = Phrase("関連する提案", "Related proposal: ")
TOPICS = Phrase("話題: ", "Topics: ")
TOPIC = Phrase("{phrase}（{count:,}件）", "{phrase} ({count:,})")

ONE_THREAD = Phrase("スレッド1本を含みます。", "Includes 1 thread. ")
THREADS = Phrase("スレッド{count:,}本を含みます。", "Includes {count:,} threads. ")
NOT_A_VOTE = Phrase(
    "人数は発言か反応をした人の数で、投票ではありません。",
    "Counts are of people who replied or reacted, and are not a vote. ",
)
CAVEATS = {
    "unread": Phrase(
        "読めていない発言があります（読み取りの停止や、本人の希望による）。答えや反応がその中にあるかもしれません。",
        "Some posts were not read (a pause, or a member who opted out). An answer or a response may be among them.",
    ),
    "late_start": Phrase("記録はこの期間の途中から始まっています。", "The record starts partway through this period."),
    "newcomers": Phrase(
        "この1日に初めて参加した人は、賛否などの人数に含めていません。",
        "Members first seen in the last day are not counted for or against anything.",
    ),
    "no_times": Phrase(
        "日時の記録がないため、どれだけ待っているかは分かりません。",
        "The file has no times, so it cannot say how long anything has waited.",
    ),
    "no_authors": Phrase(
        "発言者の記録がないため、返信した人の数は数えていません。",
        "The file names no authors, so replies are not counted as people.",
    ),
    "votes": Phrase(
        "人数はファイルに記録された票の数です。投票した人の数は意見ごとに違います。",
        "Counts are the votes recorded in the file. Not everyone voted on every statement.",
    ),
}

WEEKDAYS = Phrase("月 火 水 木 金 土 日", "Mon Tue Wed Thu Fri Sat Sun")
MONTHS = Phrase("1 2 3 4 5 6 7 8 9 10 11 12", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
DATE = Phrase("{month}/{day}", "{day} {month}")
WITH_YEAR = Phrase("{year}/{date}", "{date} {year}")
WITH_WEEKDAY = Phrase("{date}({weekday})", "{weekday} {date}")
