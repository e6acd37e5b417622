"""Correcting labels, reviewing, teaching and undoing."""

from yoriai.bot.wording import Phrase

BAD_LABEL = Phrase(
    "「{word}」というラベルはありません。同意・反対・質問・提案・意見・情報・経験・なし から選んでください。",
    "There is no label “{word}”. Choose from agree, disagree, question, suggestion, opinion, information, experience "
    "and none.",
)
FORM_TITLE = Phrase("ラベルを直す", "Correct labels")
SENTENCE = Phrase("{number}文目", "Sentence {number}")
SENTENCE_OF = Phrase("{number}文目（全{total}文）", "Sentence {number} of {total}")
SENTENCES = Phrase("{first}〜{last}文目を直す", "Correct sentences {first}–{last}")
SAVE = Phrase("保存", "Save")
CANCEL = Phrase("やめる", "Cancel")
OPEN_FORM = Phrase("ラベルを直す", "Correct labels")
CORRECTED = Phrase("ラベルを直しました。絵文字とまとめに反映します。", "Corrected. Emojis and digests follow at once.")
UNCHANGED = Phrase("ラベルに変更はありません。", "No label was changed.")
EDITED_MEANWHILE = Phrase(
    "その間に発言が編集されたため、書き換わった文の修正は保存していません。もう一度開いて確認してください。",
    "The message was edited meanwhile, so nothing was saved for the sentences that changed. Open it again to check them.",
)
NOT = Phrase("{label} ではない", "not {label}")
NUMBERED = Phrase("（修正 {number}）", " (correction {number})")
UNDO_BY_COMMAND = Phrase("取り消すには: {command} undo {number}", "To undo: {command} undo {number}")
HOW_TO_CORRECT = Phrase(
    "文の番号とラベルを指定してください。例: {command} correct 2 質問（この発言は全{total}文です）",
    "Give a sentence's number and its labels, as in: {command} correct 2 question. This message has {total}.",
)
NOT_TRAINED = Phrase(
    "{platform} の規約により、メンバーの発言は学習に使いません。修正はその発言の絵文字とまとめにだけ反映されます。"
    "似た文を覚えさせるには、{command} teach で自分の言葉の例文を教えてください。",
    "{platform}'s terms forbid training on members' messages, so a correction fixes that message's emojis and digests, "
    "and teaches nothing about others. To teach the bot, type an example of your own with {command} teach.",
)
LEARNING_OFF = Phrase(
    "学習は設定でオフになっています。修正はその発言の絵文字とまとめにだけ反映されます。",
    "Learning is turned off in the settings, so a correction fixes only that message's emojis and digests.",
)

WHICH_SENTENCE = Phrase(
    "{label} はどの文ですか？ ラベルを直すつもりでなければ、このままで構いません。",
    "Which sentence is {label}? If you did not mean it as a correction, just ignore this.",
)
WHICH_EMOJI = Phrase(
    "どの絵文字が間違っていますか？ ラベルを直すつもりでなければ、このままで構いません。",
    "Which emoji is wrong? If you did not mean it as a correction, just ignore this.",
)
BOTH = Phrase("どちらも", "Both")
THE_MESSAGE = Phrase("発言を開く ↗", "Open the message ↗")
EMOJI_TAKEN_AS_CORRECTION = Phrase(
    "あなたの {emoji} を、ラベルの修正として記録しました。そのつもりでなければ、取り消せます。",
    "Your {emoji} was taken as a correction. If you did not mean it so, undo it.",
)

HOW_TO_TEACH = Phrase(
    "例文を1文と、そのラベルを指定してください。例: {command} teach text:それは優勝 labels:同意",
    "Give one sentence and its labels, as in: {command} teach text:Ship it. labels:agree",
)
TOO_LONG = Phrase("例文は{limit}文字までです。", "An example can be at most {limit} characters long.")
TAUGHT = Phrase(
    "例文を記録しました。同じ言葉を使った例文が5つほどあると、よく覚えます。",
    "The example is saved. About five different sentences teach a new word well.",
)

REVIEW_TITLE = Phrase("この文のラベルは？", "Which label fits this sentence?")
REVIEW_GUESS = Phrase("いまの判定: {labels}", "The bot says: {labels}")
REVIEW_RIGHT = Phrase("このままで正しい", "That is right")
REVIEW_NONE = Phrase("どれでもない", "None of these")
REVIEW_SEVERAL = Phrase("複数を選ぶ…", "Several…")
REVIEW_SKIP = Phrase("とばす", "Skip")
REVIEW_UNDO = Phrase("前の回答を取り消す", "Undo the last one")
REVIEW_DONE = Phrase("いま確認が必要な文はありません。", "There is nothing to review just now.")
REVIEW_BY_COMMAND = Phrase(
    "答えるには「{command} correct {number} ラベル 発言のリンク」と送ってください。次の文は {command} review で出ます。",
    "To answer, send “{command} correct {number} LABELS LINK”. For the next sentence, {command} review.",
)

UNDO_TITLE = Phrase("最近の修正", "Recent corrections")
UNDO_NUMBER = Phrase("{number} を取り消す", "Undo {number}")
UNDO_ALL = Phrase("この人の修正{count}件をすべて取り消す", "Undo all {count} of theirs")
UNDO_HOW = Phrase(
    "1件を取り消すには {command} undo 番号、ある人の修正をすべて取り消すには {command} undo all moderator:@名前",
    "To undo one: {command} undo NUMBER. To undo all of one moderator's: {command} undo all moderator:@name",
)
UNDONE = Phrase("修正を{count}件取り消しました。", "Corrections undone: {count}.")
NOTHING_TO_UNDO = Phrase("取り消せる修正は見つかりません。", "There is no such correction to undo.")
NAME_A_MODERATOR = Phrase(
    "モデレーターは、@ を入力して出てくる候補から選んでください。",
    "To name a moderator, type @ and pick from the list.",
)
ELSEWHERE = Phrase("（あなたが読めない場所の文）", "(a sentence from where you cannot read)")
