"""The digest's words. They say what was seen, never what is so."""

from yoriai.bot.wording import Phrase

TITLE = Phrase("{channels} のまとめ", "Digest of {channels}")
MORE_CHANNELS = Phrase("{channels} ほか{count}チャンネル", "{channels} and {count} more")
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
NO_ITEMS = Phrase("目立ったお知らせや質問、提案は見当たりません。", "No news, question or proposal stands out.")

NEWS = Phrase("📌 お知らせ・決まったこと", "📌 News and decisions")
TALK = Phrase("💬 おもな話", "💬 What people talked about")
WAITING = Phrase("⏳ 返事が見当たりません", "⏳ No answer found")
POLL_STANDINGS = {
    "supported": Phrase("💡 賛成が集まっている意見", "💡 Statements gathering support"),
    "divided": Phrase("⚖️ 賛否が分かれている意見", "⚖️ Statements that divide opinion"),
    "opposed": Phrase("✋ 反対が多い意見", "✋ Statements that most voters reject"),
    "open": Phrase("💬 票がまだ少ない意見", "💬 Statements with few votes"),
}

FIRST_POST = Phrase("初投稿", "first post")
JUST_NOW = Phrase("たった今", "just now")
MINUTES_AGO = Phrase("{count}分前", "{count} min ago")
HOURS_AGO = Phrase("{count}時間前", "{count} h ago")
A_DAY_AGO = Phrase("1日前", "1 day ago")
DAYS_AGO = Phrase("{count}日前", "{count} days ago")
SAME_QUESTION = Phrase("同じ質問 +{count}人", "also asked by {count} more")
SAME_WORDS = Phrase("同じ内容 +{count}人", "also posted by {count} more")
NO_REPLY_FOUND = Phrase("返事が見当たりません", "no answer found")
REPLIES = Phrase("返信{count:,}件", "{count:,} replies")
ONE_REPLY = Phrase("返信1件", "1 reply")
BUT_NO_ANSWER = Phrase("{replies}（答えは見当たりません）", "{replies}")
"""In Japanese a count of replies would seem to contradict the heading of what waits."""
REACTORS = Phrase("リアクション{count:,}人", "{count:,} reacted")
VERDICTS = {
    "decided": Phrase("決定", "Decided"),
    "rejected": Phrase("見送り", "Rejected"),
    "withdrawn": Phrase("取り下げ", "Withdrawn"),
    "resolved": Phrase("解決済み", "Resolved"),
    "done": Phrase("完了", "Done"),
}
VERDICT = Phrase("{verdict}（{about}）", "{verdict} ({about})")
BY_A_MODERATOR = Phrase("モデレーター", "a moderator")
BY_ITS_WRITER = Phrase("本人", "the author")
BY_ITS_OWNER = Phrase("担当者", "the owner")
MISCOUNTED = Phrase(
    "モデレーターの指摘により、人数は表示していません", "Counts are withheld: a moderator said they were wrong"
)

FOR = Phrase("賛成 {count:,}人", "{count:,} for")
AGAINST = Phrase("反対 {count:,}人", "{count:,} against")
GAP = Phrase("", " ")
IN_THREAD = Phrase("スレッド", "In the thread ")
IN_REPLY = Phrase("返信先", "In reply to ")
ANSWER = Phrase("回答", "Answer: ")
REPLY = Phrase("返信", "Reply: ")
BACKING = Phrase("賛成の声", "For: ")
OBJECTING = Phrase("反対の声", "Against: ")
AND_OTHERS = Phrase("ほか{count:,}人", "and {count:,} more")

NOT_A_VOTE = Phrase(
    "人数は発言か反応をした人の数で、投票ではありません。",
    "Counts are of people who replied or reacted, and are not a vote.",
)
CAVEATS = {
    "unread": Phrase(
        "読めていない発言があります（読み取りの停止や、本人の希望による）。答えや反応がその中にあるかもしれません。",
        "Some posts were not read (a pause, or a member who opted out). An answer or a response may be among them.",
    ),
    "late_start": Phrase("記録はこの期間の途中から始まっています。", "The record starts partway through this period."),
    "newcomers": Phrase(
        "直近24時間に初めて参加した人は、賛否などの人数に含めていません。",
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
