"""Answers to moderators about channels, schedules and status."""

from yoriai.bot.domain.activity import Activity
from yoriai.bot.wording import Phrase

ENABLED = Phrase(
    "#{name} で使い始めます。メンバー向けのお知らせを投稿し、最近の発言を読み込みます。まもなく {summary} でまとめが見られます。",
    "Yoriai is starting in #{name}. It posts a notice for members and reads the recent messages; then try {summary}.",
)
ALREADY_ENABLED = Phrase("#{name} では、すでに動いています。", "Yoriai is already reading #{name}.")
RESUMED = Phrase(
    "#{name} で再開しました。停止中の発言は読みません。",
    "Resumed in #{name}. What was posted during the pause stays unread.",
)
PAUSED = Phrase(
    "#{name} で一時停止しました。新しい発言は読まず、絵文字も定期まとめも止めます。{command} enable で再開できます。",
    "Paused in #{name}: no new messages are read, and there are no emojis or periodic digests. {command} enable resumes.",
)
DISABLED = Phrase(
    "#{name} での利用をやめ、保存していた発言{count}件（決定や「やること」の発言を含む）と定期まとめの設定を消去しました。ラベルの修正は残しています。",
    "Stopped in #{name}. Its schedule and stored messages ({count}) are erased, with its decisions and tasks. Corrections are kept.",
)
LOST_DISABLED = Phrase(
    "そのチャンネルでの利用をやめ、保存していた発言{count}件と定期まとめの設定を消去しました。"
    "ラベルの修正は、読めなくなってから7日後に消去します。",
    "Stopped in that channel. Its schedule and stored messages ({count}) are erased. "
    "Its corrections follow seven days after Yoriai stopped reading it.",
)
WHICH_CHANNEL = Phrase(
    "どのチャンネルか分かりません。{command} status に表示される名前か ID を指定してください。",
    "Which channel? Give a name or an id that {command} status shows.",
)
NEEDS_CHANNEL = Phrase("対象のチャンネルの中で実行してください。", "Run that in the channel that it is meant for.")
EMOJIS = Phrase("#{name} で絵文字を付けるラベル: {labels}", "Labels that get emojis in #{name}: {labels}")
EMOJIS_ADVICE = Phrase(
    "変更は、これからの発言に反映されます。意見と情報はほとんどの発言に付き、⚖️ は反対した人を目立たせます。",
    "Changes apply to new messages. Opinion and information fit half of all sentences, and ⚖️ singles out a dissenter.",
)
EMOJIS_BY_COMMAND = Phrase(
    "変えるには「{command} emojis 質問 提案」のように入力します。",
    "To change them: {command} emojis question suggestion",
)
LANGUAGE_SET = Phrase("みんなに見える投稿を日本語にしました。", "Public posts are now in English.")
BAD_LANGUAGE = Phrase(
    "{command} language ja（日本語）または {command} language en（英語）と入力してください。",
    "Use {command} language ja for Japanese, or {command} language en for English.",
)

SCHEDULE_HOW = Phrase(
    "「毎日 9:00」「毎週 月 9:00」「平日 18時」「毎月1日 9時」（1〜28日か末日）のように指定します。やめるときは「停止」です。"
    "例: {command} schedule when:毎週 月 9:00 timezone:Asia/Tokyo to:#お知らせ preview:3時間",
    "Give “daily 9:00”, “weekly mon 9:00”, “weekdays 6pm”, “monthly 1 9:00” (1 to 28, or last), a cron line, or “off”. "
    "For example: {command} schedule when:weekly mon 9:00 timezone:Europe/London to:#news preview:3h",
)
BAD_WHEN = Phrase("日時を読み取れませんでした。" + SCHEDULE_HOW.ja, "I could not read that time. " + SCHEDULE_HOW.en)
BAD_TIMEZONE = Phrase(
    "そのタイムゾーンは見つかりません。Asia/Tokyo のように指定してください。",
    "There is no such time zone. Give one such as Europe/London.",
)
NO_SCHEDULE = Phrase("定期まとめ: なし", "Periodic digest: none")
SCHEDULE = Phrase(
    "定期まとめ: {when}（{zone}）に #{to} へ。次回は {next}", "Periodic digest: {when} ({zone}) to #{to}. Next: {next}"
)
SCHEDULE_SET = Phrase(
    "設定しました。発言のなかった期間は投稿しません。", "Saved. A period with no messages posts nothing."
)
DAILY = Phrase("毎日 {time}", "daily at {time}")
WORKDAYS = Phrase("平日 {time}", "weekdays at {time}")
WEEKLY = Phrase("毎週{day}曜 {time}", "every {day} at {time}")
MONTHLY = Phrase("毎月{date}日 {time}", "monthly on day {date} at {time}")
MONTH_END = Phrase("毎月末日 {time}", "on the last day of each month at {time}")
PREVIEWED = Phrase("。{hours}時間前に {name} さんへ下書きを送ります", ". {name} gets the draft {hours} h ahead")
BAD_PREVIEW = Phrase(
    "下書きを受け取る時間は「preview:3時間」のように指定してください。3日以内で、投稿の間隔より短くします。やめるときは「preview:なし」です。",
    "Say how long ahead, as in “preview:3h”: at most three days, and less than the time between digests. “preview:off” stops it.",
)

STATUS_TITLE = Phrase("Yoriai の状況", "Yoriai's status")
ALL_WELL = Phrase("✅ 問題なく動いています。", "✅ All is well.")
NEEDS_ATTENTION = Phrase("⚠️ 確認が必要な点があります。", "⚠️ Something needs attention.")
OUTAGE = Phrase(
    "⚠️ {platform} に接続できていません。つながりしだい追いつきます。",
    "⚠️ {platform} is not connected. Yoriai will catch up when it is.",
)
CHANNELS = Phrase("チャンネル", "Channels")
NO_CHANNELS = Phrase(
    "読んでいるチャンネルはありません。{command} enable で始められます。",
    "No channel is being read. Start with {command} enable.",
)
STORED = Phrase("保存済み {count:,}件", "{count:,} stored")
IS_PAUSED = Phrase("一時停止中", "paused")
CATCHING_UP = Phrase("履歴を読み込み中", "reading history")
BACKLOG = Phrase("未処理 {count:,}件", "{count:,} waiting")
SHOWS_EMOJIS = Phrase("絵文字: {labels}", "Emojis: {labels}")
PROBLEMS = {
    Activity.STORING: Phrase(
        "保存できません。ディスクの空きを確認してください", "Cannot store messages: check the disk"
    ),
    Activity.READING: Phrase("履歴を読めません", "Cannot read history"),
    Activity.TAGGING: Phrase("処理できない発言がありました", "A message could not be tagged"),
    Activity.REACTING: Phrase("絵文字を付けられません", "Cannot add reactions"),
    Activity.POSTING: Phrase("投稿できません", "Cannot post"),
    Activity.AUDIENCE: Phrase(
        "投稿先にこのチャンネルを読めない人がいるため、まとめを止めています",
        "A digest is held back: its destination has readers who cannot see this channel",
    ),
    Activity.WHISPERING: Phrase("メンバーに個別のメッセージを送れません", "Cannot send a member a private message"),
}
UNREADABLE = Phrase(
    "読めないあいだは引用しません。読めないままなら、保存した内容を {date} に消去します。",
    "It is not quoted while it cannot be read. Unless access returns, what is stored is erased on {date}.",
)
UNLISTED = Phrase(
    "設定ファイルから外されたため、引用しません。戻さなければ、保存した内容を {date} に消去します。",
    "It has left the settings, and is not quoted. Unless it returns, what is stored is erased on {date}.",
)
DISABLE_NOW = Phrase("いますぐ利用をやめるには {command} disable {id}", "To stop there now: {command} disable {id}")
SOURCES_LOST = Phrase(
    "定期まとめから {names} を外しています。Yoriai が読んでいないチャンネルです",
    "The periodic digest goes without {names}, which Yoriai no longer reads",
)
MISSING_PERMISSION = Phrase("（権限が足りません: {detail}）", " (missing permission: {detail})")
DETAIL = Phrase("（{detail}）", " ({detail})")

LEARNING = Phrase("学習", "Learning")
NO_CORRECTIONS = Phrase(
    "ラベルの修正はまだありません。{command} review や {command} teach で教えられます。",
    "There are no corrections yet. You can teach it with {command} review or {command} teach.",
)
CORRECTIONS = Phrase("ラベルの修正と例文: {count:,}件", "Corrections and examples: {count:,}")
IS_LEARNING = Phrase("最新の修正を学習しているところです。", "It is learning from the latest changes now.")
LEARNED = Phrase(
    "{count:,}件の文から学習しました。新しい発言のラベルに反映しています。",
    "It has learned from {count:,} of these sentences, and uses that on new messages.",
)
LESSON_HARMS = Phrase(
    "ほかの文の判定が悪くなるため、今回の学習結果は使っていません。修正した発言には、修正どおりのラベルが付きます。"
    "間違った修正がないか、{command} undo で確認してください。",
    "What it learned made other sentences worse, so it is not in use. Corrected messages keep their corrections. "
    "Look for mistaken ones with {command} undo.",
)
LESSON_FAILED = Phrase(
    "学習に失敗しました。管理者にログの確認を頼んでください。", "Learning failed. Ask the operator to look at the log."
)
