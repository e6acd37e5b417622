"""The words of the HTML report."""

from collections.abc import Mapping

from yoriai.bot.wording import Phrase
from yoriai.bot.wording.digest import POLL_STANDINGS

KIND = Phrase("話し合いの報告書", "Discussion report")
SHORT_KIND = Phrase("話し合いの報告書（概要版）", "Discussion report, in short")
MESSAGES = Phrase("発言", "Messages")
PEOPLE = Phrase("発言した人", "People who wrote")
CONTENTS = Phrase("目次", "Contents")
SUMMARY = Phrase("まとめ", "Summary")
ACTIVITY = Phrase("発言の推移", "Activity")
DISCUSSION = Phrase("すべての発言", "Every message")

LISTS = {
    "news": Phrase("お知らせ", "News"),
    "proposals": Phrase("提案", "Proposals"),
    "questions": Phrase("質問", "Questions"),
    "talk": Phrase("そのほかの話", "Other talk"),
    "statements": Phrase("意見", "Statements"),
}
GROUPS: Mapping[str, Mapping[str, Phrase | None]] = {
    "proposals": {
        "divided": Phrase("⚖️ 意見が分かれている提案", "⚖️ Proposals that divide opinion"),
        "supported": Phrase("💡 賛成が集まっている提案", "💡 Proposals gathering support"),
        "waiting": Phrase("⏳ 返事が見当たらない提案", "⏳ Proposals with no reply found"),
        "other": Phrase("💬 出ている提案", "💬 Proposals raised"),
    },
    "questions": {
        "waiting": Phrase("⏳ 返事が見当たらない質問", "⏳ Questions with no answer found"),
        "answered": Phrase("💬 回答があった質問", "💬 Questions with an answer"),
        "other": Phrase("❓ 回答の有無がはっきりしない質問", "❓ Questions that may have been answered"),
    },
    "statements": POLL_STANDINGS,
}
NOTES = {
    "proposals": Phrase(
        "賛成・反対の人数は、はっきりそう読める返信と 👍 👎 から数えたもので、投票ではありません。",
        "For and against count the people whose reply clearly says so, or who added 👍 or 👎. They are not a vote.",
    ),
    "talk": Phrase(
        "種類がはっきりしない発言です。お知らせや提案、質問が含まれていることもあります。",
        "Posts whose kind is not clear. Some may be news, proposals or questions too.",
    ),
}
FULL_LIST = Phrase("一覧へ", "More:")
LEFT_OUT = Phrase("ほか{count:,}件は、概要版では省いています。", "The short form leaves out {count:,} more.")
BY_BOTH = Phrase("（返信 {replies:,}人・{emoji} {count:,}人）", "({replies:,} by reply, {count:,} by {emoji})")
BY_REACTION = Phrase("（{emoji}）", "(by {emoji})")
UNCOUNTED = Phrase("返信（賛否には数えていません）", "Replies, not counted for or against")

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
SENTENCES = Phrase("{count:,}文", "{count:,} sentences")
ONE_SENTENCE = Phrase("1文", "1 sentence")
FROM = Phrase("区間の始まり", "From")

SEARCH = Phrase("言葉、名前、No. で探す", "Search words, a name or a No.")
FILTER = Phrase("ラベルで絞り込む", "Filter by label")
CLEAR = Phrase("絞り込みをやめる", "Show all")
SHOWING = Phrase(
    "{total}件のうち{shown}件を表示しています（絞り込み：{filter}）",
    "Showing {shown} of {total} messages. Filter: {filter}",
)
BACK = Phrase("← 元の場所に戻る", "← Back to where you were")
EARLIER = Phrase("期間より前", "before the period")
IN_REPLY_TO = Phrase("返信先", "in reply to")
ORIGINAL = Phrase("元の発言", "original")
IN_CONTEXT = Phrase("発言を読む", "Read in context")

HOW_MADE = Phrase(
    "この報告書は Yoriai が作りました。引用は書いた人の言葉そのままです。"
    "どの発言を載せるか、その種類、どれがどれに応えているかは機械の推定で、誤りや見落としがあります。"
    "反対が載っていなくても、反対する人がいないとは限りません。",
    "Made with Yoriai. Quotes are the writers’ own words. Which posts are shown, their kinds, and which responds to "
    "which are a machine’s reading, and it makes mistakes. Where no objection is shown, there may still be one.",
)
PSEUDONYMS_USED = Phrase(
    "書いた人の名前は仮名にしました。本文中の名前、リンク、連絡先は、機械が見つけたものを伏せています。見落としが残っていることがあります。",
    "Writers have pseudonyms. Within the text, the names, links and contact details that a machine found are hidden. Some may remain.",
)
PSEUDONYM = Phrase("参加者{number}", "Participant {number}")
SOMEONE = Phrase("○○", "[name]")
LINK_REMOVED = Phrase("［リンク］", "[link]")
ADDRESS_REMOVED = Phrase("［連絡先］", "[address]")
