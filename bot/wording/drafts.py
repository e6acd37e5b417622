"""Touching up a digest before it goes out."""

from yoriai.bot.wording import Phrase

EDIT = Phrase("手直しする", "Edit")
PREVIEW_TITLE = Phrase("下書き: {title}", "Draft: {title}")
GOES_OUT = Phrase(
    "{time} に #{to} へ投稿します。何もしなくても投稿され、それまでの発言も加わります。",
    "This goes to #{to} on {time}, even if you do nothing. What is posted until then can still join it.",
)
NOT_YET_SHARED = Phrase(
    "まだあなたにしか見えていません。共有すると #{to} に投稿します。",
    "Only you see this so far. Sharing posts it in #{to}.",
)
NO_DESTINATION = Phrase(
    "このまとめには投稿先がありません。共有するには「{summary} 全部 #投稿先」のように、投稿先を付けて作り直してください。",
    "This summary has nowhere to go. To share one, name the place when you ask, as in “{summary} all #news”.",
)
ARRANGE = Phrase("項目と前書きを変える", "Entries and introduction")
MARKDOWN = Phrase("Markdown で書き出す", "Get as Markdown")
START_OVER = Phrase("手直しをすべて戻す", "Undo all edits")
ADD_TO_DRAFT = Phrase("下書きに加える", "Add to my draft")
HOW_TO_ADD = Phrase(
    "ほかの発言を加えるには、その発言のメニューから「解決・決定・非表示」→「下書きに加える」を選びます。",
    "To add a message, open its menu and choose “Resolve, decide or hide”, then “Add to my draft”.",
)
HOW_BY_COMMAND = Phrase(
    "「{command} draft」に続けて送ってください。\n"
    "「削除 2」項目を外す／「3 1」その順で先頭へ／「追加 発言のリンク」／「前書き 文章」／「やり直し」／「markdown」／「共有」",
    "Send “{command} draft” followed by one of:\n"
    "drop 2 · 3 1 (puts those first) · add LINK · intro YOUR WORDS · reset · markdown · share",
)
EDIT_BY_COMMAND = Phrase(
    "手直ししてから共有するには、「{command} draft」と返信してください。",
    "To edit this and share it, reply with “{command} draft”.",
)
EDIT_NEXT_BY_COMMAND = Phrase(
    "手直しするには、「{command} draft 次回」と返信してください。", "To edit it, reply with “{command} draft next”."
)
AS_MARKDOWN = Phrase(
    "Markdown です。書き出したものには、あとで発言が削除されても反映されません。",
    "Here it is as Markdown. A copy that you keep will not follow later deletions.",
)

FORM_TITLE = Phrase("まとめの手直し", "Edit the digest")
ENTRIES = Phrase("載せる項目の番号（載せる順に）", "The entries to keep, in order")
ENTRIES_HINT = Phrase(
    "番号を消すと、その項目を外します。項目は見出しごとにまとまります。",
    "Delete a number to drop it. Entries stay under their headings.",
)
INTRODUCTION = Phrase("前書き（なくても可）", "Introduction (optional)")

NO_DRAFT = Phrase(
    "手直しできるまとめがありません。先に {summary} を実行してください。", "You have no draft. Run {summary} first."
)
NO_PREVIEW = Phrase(
    "次回の定期まとめの下書きは、まだありません。{command} schedule の preview で決めた時間に届きます。",
    "The next periodic digest has no draft yet. It comes at the time that “preview” sets in {command} schedule.",
)
GONE_OUT = Phrase(
    "このまとめは投稿済みのため、もう手直しできません。", "That digest has gone out, and can no longer be edited."
)
LOOK_FIRST = Phrase(
    "まだ何も変えていません。下の番号を見て、もう一度送ってください。",
    "Nothing is changed yet. Check the numbers below, and send it again.",
)
CHANGED_SINCE = Phrase(
    "この表示のあとで下書きが変わりました。いちばん新しい表示のボタンを押すか、{command} draft で開き直してください。",
    "The draft has changed since this was shown. Use the latest copy, or open it again with {command} draft.",
)
RENUMBERED = Phrase(
    "番号が変わっていたため、項目はそのままにしました。",
    "The numbers had changed, so the entries are left as they were.",
)
BAD_NUMBERS = Phrase(
    "項目は変えていません。1〜{count} の番号を、「3 1 2」のように空白で区切って書いてください。",
    "The entries are unchanged. Give numbers from 1 to {count} with spaces between, as in “3 1 2”.",
)
INTRODUCTION_TOO_LONG = Phrase("前書きは{limit}文字までです。", "An introduction can have up to {limit} characters.")
TOO_MANY_ADDED = Phrase("加えられる発言は{limit}件までです。", "You can add up to {limit} messages.")
CANNOT_ADD = Phrase(
    "その発言は加えられません。投稿先にその発言を読めない人がいるか、「まとめに載せない」になっています。",
    "That message cannot be added: some of the digest's readers may not be able to see it, or it is hidden.",
)
