"""What people call the columns of a table, as `tables.column_key` spells them, the likeliest first."""

import re

from yoriai.adapters.exports.tables import column_key


def _names(*lines: str) -> list[str]:
    return " ".join(lines).split()


TEXT = _names("text body message content commentbody 本文 メッセージ テキスト 発言内容 投稿内容")
LIKELY_TEXT = _names(
    "comment comments sentence post opinion feedback response question answer",
    "コメント 意見 ご意見 内容 発言 投稿 質問 回答 自由記述 感想",
)
ID = _names("id messageid commentid postid responseid no # 番号 投稿id 投稿番号 受付番号 通し番号")
AUTHOR_ID = _names("authorid userid respondentid 投稿者id ユーザーid")
AUTHOR = _names(
    "author authorname name user username displayname fullname nickname speaker sender from member participant",
    "interview 投稿者 投稿者名 発言者 発言者名 名前 お名前 氏名 回答者 ユーザー ユーザー名 ニックネーム",
)
DATE = _names(
    "timestamp datetime createdat created postedat submittedat completiontime recordeddate enddate publishedat date",
    "日時 投稿日時 タイムスタンプ 送信日時 回答日時 受付日時 作成日時 完了時刻 日付 投稿日 回答日 受付日 年月日",
)
CLOCK = _names("time 時刻 投稿時刻 時間")
REPLY = _names("replyto inreplyto parentid parent 返信先 返信先id 返信先番号")
CHANNEL = _names("channel theme チャンネル テーマ")
URL = _names("url link permalink リンク")
OTHERS = {*ID, *AUTHOR_ID, *AUTHOR, *DATE, *CLOCK, *REPLY, *CHANNEL, *URL}

_ASIDE = re.compile(r"[(（【\[][^()（）【】\[\]]*[)）】\]]|^\s*(?:[QＱ問]|設問)?\s*\d+[.．:：)）\s]")
_POLITELY = (
    r"(?:を?(?:教えて|ご?記入|ご?入力|お書き|書いて|お聞かせ|お知らせ|選んで|お選び|選択|お願い).*"
    r"|は(?:何|なん)?(?:ですか)?)?[?。]?"
)
_PLEASE = r"(?:what(?:is|['’]s)|please(?:enter|tellus|give|state|select))?(?:your)?"
_NAMES = re.compile(
    rf"{_PLEASE}(?:respondent|participant|contact|student|parent|child|full|first|last|given|family|sur|nick|preferred|['’]s)*"
    rf"name\??|respondent|submittedby|(?:.{{0,12}}(?:お名前|氏名|ニックネーム|ペンネーム|ハンドルネーム)|(?:あなたの)?名前"
    rf"|(?:回答|記入|保護|提出|投稿|代表)者名?|(?:児童|生徒)名|姓|名|ふりがな|フリガナ){_POLITELY}"
)
_DETAILS = re.compile(
    rf"{_PLEASE}(?:age|agegroup|gender|district|city|(?:email|home|ip|postal)?address|email|(?:tele)?phone(?:number)?|postcode"
    r"|zipcode|organi[sz]ation|company|occupation|jobtitle)\??|howoldareyou\??|wheredoyoulive\??"
    r"|.{0,8}(?:年代|年齢|性別|学年|住所|居住地|お住まい(?:の(?:地区|地域))?|メール(?:アドレス)?|電話番号|連絡先|所属|職業|会社名|団体名)"
    rf"{_POLITELY}|地区"
)


def holds_names(name: str) -> bool:
    """Whether a column is for people's names, however a form asks for them."""
    key = _bare(name)
    return key in AUTHOR or bool(_NAMES.fullmatch(key))


def holds_a_detail(name: str) -> bool:
    """Whether a column says who the respondent is, and not what she thinks."""
    return bool(_DETAILS.fullmatch(_bare(name)))


def _bare(name: str) -> str:
    return column_key(_ASIDE.sub("", name[:200].partition("※")[0]))
