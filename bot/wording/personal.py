"""What is for one member alone: their own summary, and their own periodic digest."""

from yoriai.bot.wording import Phrase

TITLE = Phrase("あなたに関係すること", "For you")
WAITS_FOR_YOU = Phrase("📨 あなたの返事を待っているようです", "📨 These seem to wait for your reply")
YOUR_POSTS = Phrase("✍️ あなたの質問と提案のその後", "✍️ What became of your questions and proposals")
YOUR_TASKS = Phrase("☑️ あなたのやること", "☑️ Your tasks")
SOME_OF = Phrase("（{count}件のうち{shown}件）", " ({shown} of {count})")
NOTHING = Phrase(
    "あなたの返事を待つ発言、あなたの質問や提案、やることは、見当たりません。",
    "Nothing seems to wait for you, and you have no recent question, proposal or open task.",
)
FOOTER = Phrase(
    "あなたにだけ見えています。自動で探しているので、見落としもあります。",
    "Only you see this. It is automatic, and can miss things.",
)
RESOLVE = Phrase("{number} は解決済み", "{number} is resolved")
ONLY_YOUR_OWN = Phrase(
    "人を指定したまとめは見られません。自分に関係することは「{summary} 自分」で見られます。",
    "There is no summary of another person. For your own, use “{summary} me”.",
)
ONLY_PRIVATELY = Phrase("そのまとめは、個人メッセージで頼んでください。", "Ask for that summary in a personal message.")
SINCE_LAST_SUMMARY = Phrase("前回のまとめ（{time}）より後の分です。", "Since your last summary, of {time}.")
NO_LAST_SUMMARY = Phrase(
    "前回のまとめがないチャンネルは、7日前から見ています。",
    "Where you had no earlier summary, it goes back seven days.",
)

SUBSCRIBE = Phrase("定期的に受け取る", "Send me this regularly")
WHAT_IT_IS = Phrase(
    "あなたが読めるチャンネルのまとめを、あなたにだけメッセージで届けます。",
    "Yoriai can send you a private digest of the channels that you can read.",
)
HOW_TO_SUBSCRIBE = Phrase(
    "「{command} subscribe 毎日」「{command} subscribe 毎週 金 18時」のように指定できます。やめるときは「{command} subscribe 停止」。",
    "You can type “{command} subscribe daily” or “{command} subscribe weekly fri 6pm”. To stop: “{command} subscribe off”.",
)
BAD_WHEN = Phrase(
    "日時を読み取れませんでした（多くて1日1回です）。" + HOW_TO_SUBSCRIBE.ja,
    "I could not read that time (once a day is the most). " + HOW_TO_SUBSCRIBE.en,
)
EVERY_DAY = Phrase("毎日 9:00", "Daily at 9:00")
EVERY_WEEK = Phrase("毎週月曜 9:00", "Mondays at 9:00")
ALL_CHANNELS = Phrase("あなたが読めるすべてのチャンネル", "every channel that you can read")
SOME_CHANNELS = Phrase("選んだ{count}チャンネル", "the channels that you chose ({count})")
SUBSCRIPTION = Phrase(
    "{channels}のまとめを、{when}（{zone}）に届けます。次回は {next} です。",
    "You get a digest of {channels}, {when} ({zone}). Next: {next}.",
)
SUBSCRIBED = Phrase("発言がなかったときは送りません。", "A period with no messages sends nothing.")
STOP = Phrase("受け取りをやめる", "Stop sending these")
STOP_BY_COMMAND = Phrase(
    "受け取りをやめるには、このメッセージに「{command} subscribe 停止」と返信してください。",
    "To stop these, reply with “{command} subscribe off”.",
)
UNSUBSCRIBED = Phrase(
    "定期的なまとめは、もう送りません。再開するには {command} subscribe と入力してください。",
    "You will get no more digests. To start again, use {command} subscribe.",
)
DIRECT_CLOSED = Phrase(
    "あなたにダイレクトメッセージを送れませんでした。プライバシー設定で受け取れるようにしてから、もう一度お試しください。",
    "Yoriai could not send you a direct message. Allow them in your privacy settings, and try again.",
)
DIRECT_FORBIDDEN = Phrase(
    "Yoriai にダイレクトメッセージを送る権限がありません（{detail}）。管理者に伝えてください。",
    "Yoriai is not allowed to send direct messages ({detail}). Tell the operator.",
)
UNREACHABLE = Phrase(
    "⚠️ あなたへのダイレクトメッセージ（まとめや通知）が届きませんでした。定期的なまとめは止めてあります。"
    "受け取れるように設定してから、{command} subscribe で再開できます。",
    "⚠️ A direct message to you, a digest or a reminder, could not be delivered. Any subscription of yours is stopped. "
    "Allow direct messages, and then {command} subscribe starts it again.",
)
