"""What people call the columns of a table, as `tables.column_key` spells them, the likeliest first."""


def _names(*lines: str) -> list[str]:
    return " ".join(lines).split()


TEXT = _names("text body message content commentbody 本文 メッセージ テキスト 発言内容 投稿内容")
LIKELY_TEXT = _names(
    "comment comments sentence post opinion feedback response question answer",
    "コメント 意見 ご意見 内容 発言 投稿 質問 回答 自由記述 感想",
)
ID = _names("id messageid commentid postid no # 番号 投稿id 投稿番号 受付番号 通し番号")
AUTHOR_ID = _names("authorid userid 投稿者id ユーザーid")
AUTHOR = _names(
    "author authorname name user username displayname fullname nickname speaker sender from member participant",
    "投稿者 投稿者名 発言者 発言者名 名前 お名前 氏名 回答者 ユーザー ユーザー名 ニックネーム",
)
DATE = _names(
    "timestamp datetime createdat created postedat submittedat completiontime date",
    "日時 投稿日時 タイムスタンプ 送信日時 回答日時 受付日時 作成日時 完了時刻 日付 投稿日 回答日 受付日 年月日",
)
CLOCK = _names("time 時刻 投稿時刻 時間")
REPLY = _names("replyto inreplyto parentid parent 返信先 返信先id 返信先番号")
CHANNEL = _names("channel theme チャンネル テーマ")
URL = _names("url link permalink リンク")
OTHERS = {*ID, *AUTHOR_ID, *AUTHOR, *DATE, *CLOCK, *REPLY, *CHANNEL, *URL}
