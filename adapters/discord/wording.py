"""The few things said to members that only Discord needs."""

from yoriai.bot.wording import Phrase

NOTE = Phrase(
    "{member} さんへのお知らせがあります。DM を送れなかったため、ここに置きます（まもなく消えます）。",
    "A note for {member}, whose direct messages are closed. It will disappear shortly.",
)
OPEN = Phrase("自分だけに表示", "Show only to me")
NOT_YOURS = Phrase("ほかの人へのお知らせです。", "This note is for someone else.")
EXPIRED = Phrase("このお知らせは期限が切れました。", "This note has expired.")
BAD_LINK = Phrase(
    "そのリンクの発言を開けませんでした。このサーバーの発言を右クリック（長押し）し、「メッセージリンクをコピー」で得たリンクを貼ってください。",
    "That link could not be opened. Right-click or long-press a message in this server, and choose Copy Message Link.",
)
