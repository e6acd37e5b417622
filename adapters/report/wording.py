"""The words of the HTML report."""

from yoriai.bot.wording import Phrase

KIND = Phrase("話し合いの報告書", "Discussion report")
MESSAGES = Phrase("発言", "Messages")
PEOPLE = Phrase("参加者", "People")
WRITERS = Phrase("書いた人", "Writers")
OPEN_QUESTIONS = Phrase("答え待ちの質問", "Open questions")
CONTENTS = Phrase("目次", "Contents")

SUMMARY = Phrase("まとめ", "Summary")
ACTIVITY = Phrase("発言の推移", "Activity")
PROPOSALS = Phrase("提案", "Proposals")
STATEMENTS = Phrase("意見", "Statements")
QUESTIONS = Phrase("質問", "Questions")
NEWS = Phrase("お知らせ", "News")
DISCUSSION = Phrase("すべての発言", "The whole discussion")

SENTENCES_BY = {
    "hour": Phrase(
        "1時間ごとの文の数です。どの行も同じ目盛りです。", "Sentences an hour. Every row has the same scale."
    ),
    "day": Phrase("1日ごとの文の数です。どの行も同じ目盛りです。", "Sentences a day. Every row has the same scale."),
    "days": Phrase(
        "{step}日ごとの文の数です。どの行も同じ目盛りです。",
        "Sentences every {step} days. Every row has the same scale.",
    ),
    "order": Phrase(
        "日時の記録がないため、発言{step}件ごとの文の数を順に並べています。",
        "The file has no times, so each bar counts the sentences of {step} messages, in order.",
    ),
}
PEAK = Phrase("いちばん高い棒は{count:,}文です。", " The tallest bar is {count:,}.")
AS_TABLE = Phrase("数字で見る", "Show the figures")
TOTAL = Phrase("合計", "Total")
FROM = Phrase("区間の始まり", "From")

BACKING = Phrase("賛成の発言", "In support")
OBJECTING = Phrase("反対の発言", "Objections")
MAYBE_BACKING = Phrase("賛成かもしれない発言（人数に含めていません）", "Possibly in support (not counted)")
MAYBE_OBJECTING = Phrase("異論かもしれない発言（人数に含めていません）", "Possible objections (not counted)")
EVIDENCE = Phrase("語られた経験", "Experience told")
OTHER_REPLIES = Phrase("続く発言", "What followed")
REPORTED = Phrase("その後の報告", "Reported since")
PASSING_PROPOSALS = Phrase("会話の途中で出た案や助言", "Ideas and tips raised in passing")
PASSING_QUESTIONS = Phrase("会話の途中で出た質問", "Questions raised in passing")
REPORTED_ON = Phrase("📌 その後の報告がある提案", "📌 Proposals with work reported")
DECIDED = Phrase("📌 決まった提案", "📌 Proposals marked decided")

SEARCH = Phrase("言葉や名前で探す", "Search words or names")
FILTER = Phrase("ラベルで絞り込む", "Filter by label")
CLEAR = Phrase("絞り込みをやめる", "Show all")
SHOWING = Phrase("{total}件のうち{shown}件を表示しています", "Showing {shown} of {total} messages")
EARLIER = Phrase("期間より前", "before the period")
IN_REPLY_TO = Phrase("返信先", "in reply to")
ORIGINAL = Phrase("元の発言", "original")
IN_CONTEXT = Phrase("発言を読む", "Read in context")

HOW_MADE = Phrase(
    "この報告書は Yoriai が作りました。引用は書いた人の言葉そのままです。"
    "ラベルと、どの発言がどれに応えているかは機械の推定で、誤りや見落としがあります。"
    "反対が載っていなくても、反対する人がいないとは限りません。",
    "Made with Yoriai. Quotes are the writers’ own words. The labels, and which message responds to which, are a "
    "machine’s reading, and it makes mistakes. Where no objection is shown, there may still be one.",
)
PSEUDONYMS_USED = Phrase(
    "書いた人の名前は仮名にしました。本文中の名前、リンク、連絡先は、機械が見つけたものを伏せています。見落としが残っていることがあります。",
    "Writers have pseudonyms. Within the text, the names, links and contact details that a machine found are hidden. Some may remain.",
)
PSEUDONYM = Phrase("参加者{number}", "Participant {number}")
SOMEONE = Phrase("○○", "[name]")
LINK_REMOVED = Phrase("［リンク］", "[link]")
ADDRESS_REMOVED = Phrase("［連絡先］", "[address]")
STANDINGS = {
    "supported": Phrase("💡 賛成が集まっている提案", "💡 Proposals gathering support"),
    "divided": Phrase("⚖️ 意見が分かれている提案", "⚖️ Proposals that divide opinion"),
    "open": Phrase("💬 出ている提案", "💬 Proposals made"),
    "silent": Phrase("🌱 反応が見当たらない提案", "🌱 Proposals with no response found"),
    "reported": REPORTED_ON,
    "decided": DECIDED,
}
