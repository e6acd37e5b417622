"""What the bot posts by itself, and what it tells members about itself."""

from yoriai.bot.wording import Phrase

CHANNEL = Phrase("#{name}", "#{name}")
THREAD_IN = Phrase("#{name} のスレッド", "a thread in #{name}")
SEE_MORE = Phrase("もっと見る", "See more")
SHARE = Phrase("みんなに共有", "Share")
MARK_RESOLVED = Phrase("解決済みにする", "Mark resolved")
RECORD_OUTCOME = Phrase("結論を記録", "Record an outcome")
FOR_ME = Phrase("自分に関係すること", "What waits for me")
MORE_BY_MESSAGE = Phrase(
    "すべての項目は、個人メッセージで「{summary} #カテゴリ名」と送ると見られます。",
    "For every item, send “{summary} #category” as a personal message.",
)
WITHDRAWN = Phrase(
    "引用していた発言が削除または変更されたため、この投稿の内容を取り下げました。",
    "This post was withdrawn, because a message that it quoted was deleted or changed.",
)
WITHDRAWN_FOR_LOSS = Phrase(
    "引用元のチャンネルを Yoriai が読めなくなったため、この投稿の内容を取り下げました。",
    "This post was withdrawn, because Yoriai no longer reads the channel that it quoted.",
)
SOURCES_LOST = Phrase(
    "{names} は、Yoriai が読めなくなったため含めていません。", "Left out, because Yoriai no longer reads there: {names}"
)
SOME_UNCHECKED = Phrase(
    "削除されていないことを確認できなかった発言は、載せていません。",
    "Some messages are left out, because Yoriai could not yet check that they still exist.",
)
WARNING_TITLE = Phrase("Yoriai をバックアップから復元しました", "Yoriai was restored from a backup")
OPT_OUTS_LOST = Phrase(
    "最近の「読まないでほしい」という設定が、失われた可能性があります。申し訳ありませんが、{command} optout を使った方は、"
    "もう一度入力してください。これまでの発言も、あらためて消去します。",
    "Recent opt-outs may have been lost, and we are sorry. If you had opted out, please use {command} optout again. "
    "That also erases your earlier messages once more.",
)

NOTICE_TITLE = Phrase("このチャンネルで Yoriai が動きはじめました", "Yoriai is now reading this channel")
NOTICE_PURPOSE = Phrase(
    "質問や提案などに絵文字を付け、話し合いのいまをまとめるボットです。まとめは {summary} で見られます。",
    "It marks questions and proposals with emojis, and shows where the discussion stands. Try {summary}.",
)
STORED = Phrase(
    "このチャンネルとスレッドの発言（直近{history}日分を含む）、投稿者名、リアクション（誰がどの絵文字を付けたか）を、"
    "管理者のサーバーに{days}日間保存します。"
    "決定として記録された発言、終わっていない「やること」の発言、ラベルを直された文は、削除されるまで残ります。",
    "It keeps this channel's and its threads' messages (starting with the last {history} days), their authors' names "
    "and who reacted with which emoji on the operator's server for {days} days. "
    ""
    "Messages on record as a decision or an open task, and corrected sentences, stay until deleted.",
)
PRIVACY = Phrase(
    "発言を外部のサービスに送ることはなく、ダイレクトメッセージは保存しません。発言を削除すると、Yoriai からも消えます。",
    "No text goes to any outside service, and direct messages are never stored. What you delete is erased here too.",
)
LEARNS = Phrase(
    "ラベルを直された文は、このコミュニティ専用の学習に使います。ほかのコミュニティには使いません。",
    "Corrected sentences teach the bot for this community alone, never for another.",
)
DOES_NOT_LEARN = Phrase("みなさんの発言を学習には使いません。", "Your messages are not used for training.")
HOW_TO_OPT_OUT = Phrase(
    "読まれたくないときは {command} optout で、自分の発言を消去して対象から外せます。くわしくは {command} help。",
    "To erase your messages and be left out, use {command} optout. For more, {command} help.",
)
HOW_TO_OPT_OUT_BY_BRIDGE = Phrase(
    "ほかのチャットから中継で参加している方は、「yoriai optout」とだけ書いて送ってください（ボットからの返信はありません）。"
    "名前を変えたときは、もう一度送ってください。「yoriai optin」と送ると、読み取りを再開します。",
    "If you post from another chat through a bridge, send just “yoriai optout”. The bot does not reply. "
    "Send it again if you change your name, or “yoriai optin” to be read again.",
)

HELP_TITLE = Phrase("Yoriai の使い方", "How Yoriai works")
HELP_JOBS = (
    (Phrase("{summary}", "{summary}"), Phrase("このチャンネルの1週間のまとめ", "This channel's week")),
    (
        Phrase("{summary} 全部", "{summary} all"),
        Phrase("全チャンネル。「新着」「2週間」なども付けられます", "Every channel. You can add “new” or a period."),
    ),
    (Phrase("{summary} 自分", "{summary} me"), Phrase("あなたの返事を待っている発言", "What waits for you")),
    (Phrase("{command} decisions", "{command} decisions"), Phrase("決まったこと", "What was decided")),
    (Phrase("{command} tasks", "{command} tasks"), Phrase("やること", "Who will do what")),
    (
        Phrase("{command} subscribe", "{command} subscribe"),
        Phrase("まとめを定期的に受け取る", "Get a digest every day or week"),
    ),
    (
        Phrase("{command} optout", "{command} optout"),
        Phrase("自分の発言を消去し、対象から外す", "Erase your messages and be left out"),
    ),
)
HELP_MODERATORS_JOBS = (
    (Phrase("{command} enable", "{command} enable"), Phrase("このチャンネルで使い始める", "Start in this channel")),
    (Phrase("{command} schedule", "{command} schedule"), Phrase("まとめを定期的に投稿する", "Post a periodic digest")),
    (Phrase("{command} status", "{command} status"), Phrase("動作状況", "How the bot is doing")),
)
HELP_EMOJIS_IN_SHORT = Phrase(
    "絵文字は発言の種類で、評価ではありません: {emojis}",
    "An emoji says what a message does, and is no rating: {emojis}",
)
MORE_HELP_BY_COMMAND = Phrase(
    "くわしくは「{command} help 全部」「{command} help 絵文字」。",
    "For more: “{command} help all” and “{command} help emojis”.",
)
ALL_COMMANDS = Phrase("すべてのコマンド", "All commands")
HELP_LEAD = Phrase(
    "質問や提案など、発言の種類を絵文字で示します。評価や投票ではありません。自動で付けるので、間違うこともあります。",
    "An emoji shows what a message is doing. It is not a rating or a vote, and being automatic it can be wrong.",
)
HELP_EMOJIS = Phrase("絵文字の意味", "The emojis")
HELP_NOT_SHOWN = Phrase("（ここでは付けません）", " (not shown here)")
HELP_MEMBERS = Phrase("誰でも使えます", "For everyone")
HELP_MODERATORS = Phrase("モデレーター向け", "For moderators")
HELP_CORRECTING = Phrase(
    "ラベルが違うときは、発言のメニューから「ラベルを直す」を選ぶか、正しいラベルの絵文字を付けてください。"
    "{wrong} を付けると、ボットの絵文字を取り消せます。",
    "To fix a label, choose “Correct labels” in a message's menu, or add the right label's emoji. "
    "Add {wrong} to reject the bot's.",
)

LABELS_TITLE = Phrase("この発言のラベル", "This message's labels")
NO_SENTENCES = Phrase("この発言には、ラベルを付ける文がありません。", "This message has no sentence to label.")
NO_LABEL = Phrase("ラベルなし", "no label")
CORRECT_BY_COMMAND = Phrase(
    "直すときは、モデレーターが「{command} correct 2 質問」のように、文の番号とラベルを返信してください。",
    "To fix one, a moderator replies with its number and labels, as in “{command} correct 2 question”.",
)
