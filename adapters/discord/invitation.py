"""The link that adds the bot to a server. Imports no SDK, so that `yoriai init` starts quickly."""

import base64
import re

from yoriai.bot.wording import Phrase

PERMISSIONS = {
    "view_channel": (1 << 10, Phrase("チャンネルを見る", "View Channel")),
    "read_message_history": (1 << 16, Phrase("メッセージ履歴を読む", "Read Message History")),
    "add_reactions": (1 << 6, Phrase("リアクションの追加", "Add Reactions")),
    "send_messages": (1 << 11, Phrase("メッセージを送信", "Send Messages")),
    "send_messages_in_threads": (1 << 38, Phrase("スレッドでメッセージを送信", "Send Messages in Threads")),
    "embed_links": (1 << 14, Phrase("埋め込みリンク", "Embed Links")),
    "connect": (1 << 20, Phrase("接続", "Connect")),  # To read a voice channel's chat. The bot never joins a call.
}
"""All that the bot needs: discord.py's name for each, its bit, and its name in Discord's own screens."""


def invitation_url(application_id: str) -> str:
    bits = sum(bit for bit, _ in PERMISSIONS.values())
    return (
        f"https://discord.com/oauth2/authorize?client_id={application_id}"
        f"&scope=bot+applications.commands&permissions={bits}"
    )


def application_id_of(token: str) -> str | None:
    """A bot token starts with the bot's id in Base64, which is its application's too. None for anything else."""
    parts = re.fullmatch(r"([\w-]{23,27})\.[\w-]+\.[\w-]+", token.strip(), re.ASCII)
    if parts is None or len(parts[1]) % 4 == 1:
        return None
    digits = base64.urlsafe_b64decode(parts[1] + "==")
    return digits.decode() if digits.isdigit() else None
