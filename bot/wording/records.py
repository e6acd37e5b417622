"""Decisions and tasks."""

from yoriai.bot.wording import Phrase

DECISIONS_TITLE = Phrase("決まったこと", "Decisions")
RECORDED = Phrase("記録は{count:,}件です。新しい順に並べています。", "{count:,} on record, the latest first.")
NO_DECISIONS = Phrase("記録された決定はありません。", "No decision is on record.")
MONTH = Phrase("{year}年{month}月", "{month} {year}")
ONLY_RECORDED = Phrase(
    "モデレーターが記録したものだけを載せています。", "Only what a moderator has recorded is listed."
)
HOW_TO_RECORD = Phrase(
    "記録するには、提案の発言のメニューから「解決・決定・非表示」→「結論を記録」を選びます。",
    "To record one, open the proposal's menu and choose “Resolve, decide or hide”, then “Record an outcome”.",
)
RECORD_BY_COMMAND = Phrase(
    "記録するには、その発言に「{command} decide」と返信します。「{command} decide 見送り 予算がないため」のようにも書けます。\n"
    "Markdown で書き出すには「{command} decisions markdown」。",
    "To record one, reply to it with “{command} decide”, or more fully, as in “{command} decide rejected No budget this year”.\n"
    "For Markdown: “{command} decisions markdown”.",
)
OLDER_BY_COMMAND = Phrase(
    "これより前の分は、「{command} decisions 先月」「{command} decisions 4/1〜4/30」のように期間を付けると見られます。",
    "For earlier ones give a period, as in “{command} decisions last month” or “{command} decisions 4/1 to 4/30”.",
)
LIKELY_DECISIONS = Phrase("これも決定ですか？（まだ記録していません）", "Are these decisions? (Not on record yet)")
ON_PROPOSAL = Phrase("もとの提案", "On the proposal ")
CONFIRM_DECISION = Phrase("{letter} を記録", "Record {letter}")
DISMISS = Phrase("{letter} は違う", "Not {letter}")
DISMISSED = Phrase("この発言は、もう候補に出しません。", "That message will not be suggested again.")
OFFERS_PARTIAL = Phrase(
    "発言が多いため、候補は #{name} など一部のチャンネルだけから探しました。ほかのチャンネルの候補は、そこで実行すると出ます。",
    "With so many messages, suggestions come from #{name} and not from every channel. For another's, run this there.",
)

FORM_TITLE = Phrase("結論を記録", "Record an outcome")
OUTCOME = Phrase("この提案は", "This proposal was")
RESULT_IN_WORDS = Phrase("結論の内容（なくても可）", "The result, in your words (optional)")
RESULT_EXAMPLE = Phrase("例: 2月から日曜9時にします", "Such as: Sundays at 9, from February")
RESULT_AS_MESSAGE = Phrase("結論を伝えている発言", "The message that says it")
NO_SUCH_MESSAGE = Phrase("なし", "None of these")
RECORDED_AS = Phrase(
    "「{verdict}」として記録しました。まとめと {command} decisions に載ります。",
    "Recorded as “{verdict}”. It shows in digests and in {command} decisions.",
)
RECORDED_WITH_RESULT = Phrase(
    "「{verdict}」として、結論の内容と一緒に記録しました。まとめと {command} decisions に載ります。",
    "Recorded as “{verdict}”, with its result. It shows in digests and in {command} decisions.",
)
THE_PROPOSAL = Phrase("記録した提案を開く", "Open the proposal")
ADD_RESULT = Phrase("内容を書く・結論を変える", "Add the result or change it")
CHANGE_RESULT = Phrase("記録を直す", "Change it")
USE_AS_RESULT = Phrase("いま記録した提案の結論にする", "Use as the result of my last decision")
RESULT_BY_COMMAND = Phrase(
    "結論を伝えている発言があれば、続けてその発言に「{command} decide 結果」と返信してください。取り消すには「{command} unmark」。",
    "If a message states the result, now reply to it with “{command} decide result”. To undo: “{command} unmark”.",
)
NO_DECISION_YET = Phrase(
    "先に、同じチャンネルにある提案のほうを {command} decide で記録してください。",
    "First record the proposal, in the same channel, with {command} decide.",
)
RESULT_TOO_LONG = Phrase("結論の内容は{limit}文字までです。", "A result can have up to {limit} characters.")
RESULT_ELSEWHERE = Phrase(
    "結論の発言は、提案と同じチャンネルから選んでください。文章で書くこともできます。",
    "The result must be another message in the proposal's channel. You can also type it.",
)
IS_HIDDEN = Phrase(
    "その発言は「まとめに載せない」になっています。先にモデレーターが印を外してください。",
    "That message is hidden from digests. A moderator must remove that mark first.",
)

TASKS_TITLE = Phrase("やること", "Tasks")
OPEN_TASKS = Phrase(
    "終わっていないものは{count:,}件です。期限の早い順に並べています。", "{count:,} open, the earliest date first."
)
NO_TASKS = Phrase("終わっていないものはありません。", "No task is open.")
TASKS_FOOTER = Phrase(
    "追加するには、自分の発言のメニューから「やることにする」を選びます。",
    "To add one, choose “Make it a task” in your message's menu.",
)
TASKS_HOW = Phrase(
    "その発言に返信するか、リンクを添えて、「{command} tasks 追加」「… 完了」「… 通知」「… 削除」のどれかを送ってください。",
    "Send “{command} tasks add”, “… done”, “… remind” or “… remove”, in reply to the message or with its link.",
)
MORE_TASKS = Phrase("続きは「{command} tasks {page}」で見られます。", "For more, send “{command} tasks {page}”.")
OWNER = Phrase("担当 {name}", "Owner: {name}")
DUE = Phrase("期限 {day}（発言の「{words}」より）", "Due {day} (from “{words}”)")
REMINDING = Phrase("🔔 {time} に通知", "🔔 {time}")
LIKELY_TASKS = Phrase("これもやることですか？（まだ登録していません）", "Are these tasks? (Not on the list yet)")
CONFIRM_TASK = Phrase("{letter} を登録", "Add {letter}")
FINISH = Phrase("{number} を完了", "{number} is done")
RECALL = Phrase("{number} をリマインド", "Remind me of {number}")
MARK_DONE = Phrase("完了にする", "Mark done")
REMIND_ME = Phrase("自分にリマインド", "Remind me")
ASSIGN = Phrase("担当を {name} にする", "Give it to {name}")
REMOVE_TASK = Phrase("やることから外す", "Take it off the list")
TASK_ADDED = Phrase(
    "やることに登録されています。担当は {name} さんです。一覧は {command} tasks で見られます。",
    "It is on the list, and {name} owns it. See {command} tasks.",
)
TASK_DONE = Phrase("完了にしました。", "Marked done.")
TASK_REMOVED = Phrase("やることから外しました。", "It is off the list.")
NOT_A_TASK = Phrase("その発言は、やることの一覧にありません。", "That message is not an open task.")
WRITER_OR_MODERATOR = Phrase(
    "やることを登録・変更できるのは、発言した本人、担当者、モデレーターです。",
    "Only a message's writer, its owner or a moderator can make it a task or change it.",
)
NO_SUCH_OWNER = Phrase(
    "その人は担当にできません。@ で候補から選び、その発言を読める人を指定してください。",
    "That person cannot own it. Type @ and pick someone who can read the message.",
)
OWNER_ONLY = Phrase("通知を頼めるのは、担当者本人だけです。", "Only its owner can ask for a reminder.")
WILL_REMIND = Phrase(
    "{time} に、あなたにだけメッセージでお知らせします。", "On {time} you will get a private reminder."
)
BAD_REMINDER = Phrase(
    "通知する日を読み取れませんでした。「明日」「金曜」「4/10」のように、これから来る日を指定してください。",
    "I could not read that day. Give one that is still to come, such as tomorrow, Friday or Apr 10.",
)
REMINDER_TITLE = Phrase("🔔 やることのリマインドです", "🔔 The reminder that you asked for")
DONE_BY_COMMAND = Phrase(
    "終わったら、その発言に「{command} tasks 完了」と返信してください。",
    "When it is done, reply to that post with “{command} tasks done”.",
)
