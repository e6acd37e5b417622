"""Set phrases for the few things that a digest must know and no label says."""

import re


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


ME_TOO = _cue(
    "(?:私|わたし|僕|ぼく|俺|自分|うち|こちら)も.{0,12}(?:知りた|気にな|聞きた|伺いた|困って|疑問|同じ(?:質問|問題|症状|エラー))",
    "同じく(?:知りた|気にな|困って)|^(?:それ|これ)、?(?:私も)?(?:知りたい|気になり?ま?[るす])",
    r"^\W*(?:me too|same here)\W*$|\bsame (?:question|problem|issue)\b|\balso (?:wondering|curious|like to know)",
    r"\b(?:to know|wondering|curious)(?: \w+){0,2},? (?:too|as well)\b",
)
SOLVED = _cue(
    "自己解決|解決しました|解決した(?![いらく])|(?:わかり|分かり|でき|出来|直り|動き|見つかり|いけ)ました|勘違いでした",
    r"\bnever ?mind\b|\bnvm\b|\bfigured (?:it|this|that) out|\b(?:solved|found|fixed) it\b|\bgot it working",
)
ASKING = _cue(
    "(?:です|ます|ません|でしょう|でした|ました)か|でしたっけ|教えて|ご教示|ご存[じ知]|方(?:は|が)?(?:い|おら)|どなたか|誰か",
    r"(?:^\W*|[,;:] )(?:who|what|when|where|why|how|which|is|are|does|do|did|can|could|has|have|will|would)\b",
    r"\bany(?:one|body)\b",
)
PROPOSING = _cue(
    "ませんか|ましょう|[はもら]どう(?:で|か|だ|[?？])|はいかが|べき|(?:ほ|欲)しい|いただきたい|たいです|されたい|提案|要望|お願いし"
    "|(?:と|たら|れば)(?:嬉し|うれし|助か|ありがた)|(?:し|やろ|作ろ|決めよ|行こ)よ?う[よぜ!！。]",
    r"\b(?:let.s|(?:how|what) about|why (?:not|don.t we)|propos|suggest|please|(?<!you )should|(?:could|can|shall) we"
    r"|we (?:could|need|must|ought)|would (?:like|love|be (?:great|nice|good))|I.d (?:like|love))",
)
MUSING = _cue(r"(?:かな[ぁあー〜]*|だろう[かね]?|っけ|のか|かしら|かね)[\W_ｗw]*$", r"^\W*(?:i wonder|hmm)|\bright\?")
LEANS_ON_CONTEXT = _cue(
    r"^\W*(?:それ|これ|あれ|そこ|その|そう|そっち|あ、|え、|えっ|あー|ん、|お、|でも|じゃあ|では|となると"
    "|ということ|つまり|だったら|なら|まあ|まぁ|ただ[、し]|せめて|いずれ|もしくは|あるいは|または|いや|こういう|この[辺へ])",
    "その[辺へ]|↑",
    r"^\W*(?:that|this|it|so|or|but|and|oh|then)\b",
)
CALL_FOR_IDEAS = _cue(
    "ご?意見(?:を|が|や|募)|アイデ[アィ]|案(?:を|が|は)(?:あ|出|募)|募集|お聞かせ|ご要望|どうしましょう",
    r"\b(?:your (?:ideas|thoughts|views)|proposals|what (?:should|shall) we)\b",
)
ADVICE = _cue(
    "てみてください|てみて[\\W]*$|[るす]と(?:いい|良い|よい|良さ|よさ)|[れけせえ]ば(?:いい|良い|よい|良さ|よさ|OK)"
    "|おすすめ|オススメ|お勧め|[がの](?:一番)?(?:楽|早い|確実)|(?:を使えば|が使え|でいけ|で(?:でき|出来)(?:ます|る))",
    r"^\W*(?:try|just|check out|use)\b|\byou (?:can|could|should|might|may|need|want|just)\b|\brecommend",
)
WITHDRAWAL = _cue(
    "(?:取り下げ|撤回し|撤回させて|取り消し|引っ込め)(?:ます|ました|ください|いただ)|撤回で|やっぱり?(?:なし|無し|ナシ)|忘れてください",
    r"\bI(?:.ll| will|.m)? (?:withdraw|retract|take (?:that|it) back)|\bscratch that\b|\bnever ?mind\b",
    r"\bforget (?:that|it|my)\b",
)
OPPOSITION = _cue(
    "反対(?:です|します|だ|に一票|派|[\\W]*$)|賛成(?:でき(?:ない|ません)|しかね)",
    r"\b(?:I.m|I am|also) (?:also )?(?:against|opposed)\b|\b(?:I|also) (?:disagree|object|oppose)\b|^\W*-1\b",
)
FINISHED = _cue(
    "(?:完了|対応|修正|交換|設置|公開|リリース|更新|追加|作成|マージ|提出|手配|予約|発注|申請|修理|掲示|配布|導入"
    "|反映|実施|変更|開設)(?:を|が)?(?:いた)?し(?:ておき|てき)?ました(?!か|が|ら|っけ)",
    "(?:直し|作り|作っておき|終わり|済ませ|取り付け|貼り|まとめ|出しておき)ました(?!か|が|ら|っけ)",
    r"(?:^|\b(?:I|we)(?:.ve| have)? )(?:just |now |finally )?(?:fixed|finished|installed|replaced|merged|released"
    r"|published|booked|ordered|submitted|updated|uploaded|repaired|shipped|added|created|posted|pushed|put up)\b",
    r"\b(?:is|are) now (?:live|fixed|done|available|open|up)\b",
)
NOTICE = _cue(
    "お知らせ(?:です|します|[】:：])|【(?:告知|重要|連絡)|(?:開催|実施|開始|延期|中止|休止)(?:いた)?します|(?:に|が)決まりました"
    "|決定しました|ことになりました|(?:延期|中止|休館|休み)(?:に|と)なりま",
    r"^\W*(?:reminder|announcement|notice|heads.up|psa)\b|\bwill be (?:held|closed)\b|\bwe(?:.ve| have)? decided\b",
    r"\b(?:is|has been) (?:cancell?ed|postponed|rescheduled)\b",
)
A_PROPOSAL = _cue("案|取り下げ", r"\b(?:proposal|suggestion|idea)\b")
NEWS = _cue(FINISHED.pattern, NOTICE.pattern)
LONG_AGO = _cue("去年|昨年|年前|以前|昔|当時|ことがあ", r"\b(?:last year|(?:years?|months) ago|once|used to|back in)\b")
