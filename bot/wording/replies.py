"""Answers to members, and the refusals that any command can meet."""

from yoriai.bot.wording import Phrase

MODERATORS_ONLY = Phrase("この操作はモデレーターだけができます。", "Only moderators can do that.")
CANNOT_READ = Phrase("あなたが読めないチャンネルは指定できません。", "That is a channel that you cannot read.")
NOT_ENABLED = Phrase(
    "Yoriai はここを読んでいません。モデレーターが、使いたいチャンネルで {command} enable と入力すると始まります。",
    "Yoriai is not reading here. A moderator can start it in a channel with {command} enable.",
)
OTHER_NOT_ENABLED = Phrase(
    "Yoriai が読んでいないチャンネルが含まれています。先にそのチャンネルで {command} enable を実行してください。",
    "Yoriai is not reading one of those channels. A moderator can start it there with {command} enable.",
)
NO_CHANNELS = Phrase(
    "あなたが読めるチャンネルの中に、Yoriai が読んでいるものがありません。モデレーターが {command} enable で始められます。",
    "Yoriai reads none of the channels that you can read. A moderator can start it with {command} enable.",
)
NO_SUCH_COMMAND = Phrase("「{name}」というコマンドはありません。", "There is no command “{name}”.")
NOT_A_COMMAND = Phrase("先頭にコマンドが見当たりませんでした。", "That does not start with a command that I know.")
NEAREST_COMMAND = Phrase("もしかして、こちらですか？", "The nearest is:")
NO_LONGER_READ = Phrase(
    "Yoriai はそのチャンネルを読めなくなったため、そこからは引用できません。",
    "Yoriai no longer reads that channel, so it cannot quote from it.",
)
NAME_CHANNELS = Phrase(
    "チャンネルは、# を入力して出てくる候補から選んでください。", "To name a channel, type # and pick it from the list."
)
WHICH_MESSAGE = Phrase(
    "どの発言か分かりません。コマンドに発言のリンクを添えてください。", "Which message? Add its link to the command."
)
MESSAGE_NOT_STORED = Phrase(
    "その発言は Yoriai に保存されていません。削除された、古い、または読み取りの対象外の発言です。",
    "Yoriai does not have that message. It was deleted, is too old, or is one that Yoriai does not read.",
)
STILL_TAGGING = Phrase(
    "その発言はまだ処理中です。少し待ってからお試しください。",
    "That message is still being read. Try again in a moment.",
)
EXPIRED = Phrase(
    "このボタンは期限切れです。もう一度コマンドを実行してください。", "That button has expired. Run the command again."
)
PLATFORM_DOWN = Phrase(
    "通信がうまくいきませんでした。少し待ってからお試しください。",
    "The platform did not answer. Try again in a moment.",
)
NO_ACCESS = Phrase(
    "Yoriai に必要な権限がありません（{detail}）。ボットがチャンネルに参加しているか、権限があるかを確認してください。",
    "Yoriai has no access there ({detail}). Check that the bot is in the channel and has its permissions.",
)
CANNOT_STORE = Phrase(
    "保存できなかったため、何も変更していません。ディスクの空きを確認するよう、管理者に伝えてください。",
    "That could not be saved, and nothing has changed. Ask the operator to check the server's disk.",
)
WENT_WRONG = Phrase(
    "うまく処理できませんでした。続くようなら、管理者に伝えてください。",
    "Something went wrong. If it keeps happening, tell the operator.",
)

BAD_PERIOD = Phrase(
    "期間を読み取れませんでした。24h、3日、今週、先週、昨日、4/1、4/1〜4/7、4/1から のように、今日までの期間を指定してください。",
    "I could not read that period. Try 24h, 7d, this week, last week, yesterday, Apr 1, 4/1 to 4/7 or since 2026-04-01. "
    "It must not lie in the future.",
)
NO_THREAD = Phrase(
    "この発言には、まとめられるスレッドがありません。チャンネル全体は {summary} で見られます。",
    "This message has no thread to summarize. For the whole channel, use {summary}.",
)
SHARED = Phrase("このまとめを、みんなに見えるように投稿します。", "The summary is being posted for everyone.")
ALREADY_SHARED = Phrase("このまとめは共有済みです。", "This summary has already been shared.")
NARROWED = Phrase(
    "⚠️ まだ共有していません。{names} は、ここにいる全員が読めるとは限らないため外しました。この内容でよければ、もう一度共有してください。",
    "⚠️ Not shared yet. This now leaves out {names}, which not everyone here may be able to read. If you are happy with that, share it again.",
)
WIDER_AUDIENCE = Phrase(
    "投稿先には、元のチャンネルを読めない人がいる可能性があるため、そこには投稿できません。",
    "That cannot be posted there: some of its readers may not be able to see the source.",
)

OPTED_OUT = Phrase(
    "あなたの発言{count}件を Yoriai から消去しました。ボットの絵文字と、まとめの引用も順に外します。今後の発言も読みません。"
    "あなたのやることと、定期的なまとめの受け取りも消しました。読み取りを再開するには {command} optin と入力してください。",
    "Your messages are erased from Yoriai ({count} of them), and its emojis and quotes of them are being removed. "
    "Your tasks and any subscription are gone too. It will not read your new ones. To be read again, use {command} optin.",
)
OPTED_IN = Phrase(
    "読み取りを再開しました。これからの発言が対象です。消去した発言は戻りません。",
    "Yoriai will read your messages from now on. Those that were erased stay erased.",
)

ASKER_OR_MODERATOR = Phrase(
    "解決済みにできるのは、質問した本人とモデレーターです。",
    "Only the asker or a moderator can mark a question resolved.",
)
PICK_QUESTION = Phrase("解決した質問の番号を選んでください。", "Which question is resolved?")
PICK_PROPOSAL = Phrase("結論が出た提案の番号を選んでください。", "Which proposal has an outcome?")
NOTHING_TO_PICK = Phrase("印を付けられる項目は、もうありません。", "There is nothing left to mark here.")
MENU = Phrase("この発言を、まとめでどう扱いますか？", "How should digests treat this message?")
MENU_MISCOUNT = Phrase("賛否の人数が違う", "The count is wrong")
MENU_HIDE = Phrase("まとめに載せない", "Hide from digests")
MENU_HIDE_THREAD = Phrase("スレッドごと載せない", "Hide the whole thread")
MENU_UNMARK = Phrase("印を外す", "Remove its marks")
UNDO = Phrase("取り消す", "Undo")
RESOLVED = Phrase(
    "解決済みにしました。答えを待つ質問には載りません。", "Marked resolved. It no longer shows as waiting."
)
MISCOUNTED = Phrase(
    "この提案には、賛否の人数を表示しないようにしました。", "Digests will no longer give this proposal's count."
)
HIDDEN = Phrase(
    "この発言をまとめから外しました。投稿済みのまとめも書き直します。",
    "This message is hidden from digests, and posted ones are being rewritten.",
)
THREAD_HIDDEN = Phrase(
    "このスレッドをまとめから外しました。投稿済みのまとめも書き直します。",
    "This thread is hidden from digests, and posted ones are being rewritten.",
)
UNMARKED = Phrase("印を外しました。", "The mark is removed.")
NO_MARKS = Phrase("外す印はありません。", "There is no mark to remove.")
