"""Set phrases for the few things that a digest must know and no label says."""

import re

_REACH = 2000
_LATIN = re.compile("[A-Za-z][a-z]")


class Cue:
    """Japanese and English patterns. Most texts need only one of the two, and searching both takes twice as long."""

    def __init__(self, *patterns: str) -> None:
        japanese, english = ("|".join(each for each in patterns if each.isascii() is its) for its in (False, True))
        self._japanese = re.compile(japanese, re.MULTILINE)
        self._english = re.compile(english, re.MULTILINE | re.IGNORECASE)

    def found_in(self, text: str) -> bool:
        text = text[:_REACH]
        if text.isascii():
            return bool(self._english.search(text))
        return bool(self._japanese.search(text) or (_LATIN.search(text) and self._english.search(text)))


ME_TOO = Cue(
    "(?:私|わたし|僕|ぼく|俺|自分|うち|こちら)も.{0,12}(?:知りた|気にな|聞きた|伺いた|困って|疑問|同じ(?:質問|問題|症状|エラー))",
    "同じく(?:知りた|気にな|困って)|^(?:それ|これ)、?(?:私も)?(?:知りたい|気になり?ま?[るす])",
    r"^\W*(?:me too|same here)\W*$|\bsame (?:question|problem|issue)\b|\balso (?:wondering|curious|like to know)",
    r"\b(?:to know|wondering|curious)(?: \w+){0,2},? (?:too|as well)\b",
)
SOLVED = Cue(
    "(?:解決し(?:まし)?た|(?:わかり|分かり|でき|出来|直り|動き|見つかり|いけ)ました|勘違いでした)"
    "(?![かがらいく方人?？]|け[どれ]|っけ|でしょう|の[かに])",
    r"自己解決(?:です|済|いたしました|\W|$)",
    "(?:わかっ|分かっ|でき|出来|直っ|動い|いけ)た[ー〜!！。]|(?:なん|何)でもな(?:かった|いです)|気のせいでした",
    r"\bnever ?mind\b|\bnvm\b|\bfigured (?:it|this|that) out|\b(?:solved|found|fixed) it\b|\bgot it working",
)
ASKING = Cue(
    "(?:です|ます|ません|でしょう|でした|ました)(?:か|っけ)|教えて|ご教示|ご存[じ知]|方(?:は|が)?(?:い|おら)|どなたか|誰か",
    "(?:いつ|どこ|だれ|誰|何|なに|なんで|なぜ|どう|どれ|どの|どっち|いくら|いくつ).{0,60}[?？]|(?:ある|いる|ない|の|ます|です|ません)[?？]",
    r"(?:^\W*|[,;:] )(?:who|what|when|where|why|how|which|is|are|does|do|did|can|could|has|have|will|would)\b"
    r"(?:.{0,200}\?| (?:there|we|I|do|does|is|are|can)\b)",
    r"\bany(?:one|body)\b|^\W*any\b",
)
MUSING = Cue(
    r"(?:かな[ぁあー〜]*|だろう[かね]?|[だた](?<!した)っけな?|のか|かしら)(?:これ|と)?[\W_ｗw]*$",
    r"^\W*(?:i wonder|hmm)",
)
CHECKING = Cue(
    r"(?:よ[ねな]|です[ねな]|とか|感じ(?:ですか?ね?)?)[\W_ｗw]*$|ってこと|ということで|気がし",
    r"\bright\?|^\W*(?:@[^:,]{1,30}[:,]? *)?(?:are|have|did|do|were) you\b(?! (?:all|guys|folks)\b)",
)
"""Seeks one person's word, or a nod."""
PROPOSING = Cue(
    "(?<!あり|なり|動き|消え|起き)ませんか|ましょう|[はもら]どう(?:で|か|だ|[?？])|はいかが|べき(?!か)|(?:ほ|欲)しい|いただきたい|もらいたい"
    "|たいです|されたい|提案|案(?:[:：]|です)|要望|希望します|求めます|お願いし|(?:と|たら|れば)(?:嬉し|うれし|助か|ありがた)"
    "|(?:し|やろ|作ろ|決めよ|行こ)よ?う(?:[よぜ!！。]|$)|[しら]ない[?？]",
    r"\b(?:let.s|(?:how|what) about|why (?:not|don.t we)|propos|suggest|(?<=\w )(?<!you )should\b"
    r"|(?:could|can|shall|should) we|we (?:can|could|need|must|ought)|would be (?:great|nice|good|cool)"
    r"|(?:would|I.d) (?:like|love) (?:to see|an?|more)\b)",
)
HINTING = Cue(
    "[ほ方]う?が(?:い|よ|良)|[てで]も(?:いい|よい|よさ|良)|必要|ください|[るす]と(?:便利|いい|よ|良)|たら(?:いい|よ|良)",
    r"\b(?:please|must|needs?|maybe|perhaps)\b",
)
"""Wordings that a proposal shares with advice and with opinion."""
FAVOUR = Cue("(?:くれ|もらえ|貰え|いただけ|頂け)(?:ると|れば|たら)|あれば(?:ほ|欲)しい", r"\b(?:can|could|would) you\b")
"""In the middle of a conversation, it asks one person for a hand."""
OWN_PLAN = Cue(
    r"(?:[よろこそ]う|[るす])かな[ぁあー〜]*[\W_ｗw]*$(?<![?？])|てみようかな|てみます(?!か)",
    r"^\W*I(?:.ll| will|.m (?:gonna|going to))\b(?! (?:propose|suggest))",
)
CARRIES_ON = Cue(
    r"^\W*(?:そう|あ、|え、|えっ|あー|ん[、，]|お、|でも|じゃあ|では|となると|ということ|ってこと|つまり|だったら|なら"
    "|まあ|まぁ|ただ[、し]|せめて|いずれ|もしくは|あるいは|または|いや|あと[、はも]|ちなみに|とりあえず|ひとまず|まずは|なので|とか)",
    "^(?:[(（]|あたり[がはを]|みたいな|という|って)",
    r"^\W*(?:so|or|but|and|also|oh|then)\b",
)
POINTS_BACK = Cue(
    "^.{0,15}(?:[こそ]れ(?!ぞれ|から)|あれ(?!ば)|そこ|その|そっち|こっち|ここ|こんな|そんな|こういう|この[辺へ際]|さっき)",
    "その[辺へ]|↑",
    r"^\W*(?:that|this|these|those|it)\b",
)
CALL_FOR_IDEAS = Cue(
    "意見(?:を|が|や|募)|アイデ[アィ]|案(?:を|が|は)(?:あ|出|募)|募集|お聞かせ|ご要望|どうしましょう",
    r"\b(?:your (?:ideas|thoughts|views)|proposals|what (?:should|shall) we)\b",
)
ADVICE = Cue(
    "てみてください|てみて[\\W]*$|[るす]と(?:いい|良い|よい|良さ|よさ)|[れけせえ]ば(?:いい|良い|よい|良さ|よさ|OK)"
    "|おすすめ|オススメ|お勧め|[がの](?:一番)?(?:楽|早い|確実)|(?:を使えば|が使え|でいけ|で(?:でき|出来)(?:ます|る))",
    r"^\W*(?:try|just|check out|use|feel free)\b|\byou (?:can|could|should|might|may|need|want|just)\b|\brecommend",
)
WITHDRAWAL = Cue(
    "取り(?:下げ|消し)(?:ます|ました)|撤回(?:します|しました|させて|で)|引っ込めま[すし]|やっぱり?(?:なし|無し|ナシ)|忘れてください",
    r"\bI(?:.ll| will|.m)? (?:withdraw|retract|take (?:that|it) back)|\bscratch that\b|\bnever ?mind\b",
    r"\bforget (?:that|it|my)\b",
)
OPPOSITION = Cue(
    "反対(?:です|します|だ|に一票|派|[\\W]*$)|賛成(?:でき(?:ない|ません)|しかね)",
    r"\b(?:I.m|I am|also) (?:also )?(?:against|opposed)\b|\b(?:I|also) (?:disagree|object|oppose)\b|^\W*-1\b",
)
FINISHED = Cue(
    "(?:完了|対応|修正|交換|設置|公開|リリース|更新|追加|作成|マージ|提出|手配|予約|発注|申請|修理|掲示|配布|導入"
    "|反映|実施|変更|開設)(?:を|が)?(?:いた)?し(?:ておき|てき)?ました(?!か|が|ら|っけ)",
    "(?:様|よう)にしました(?!か|が|ら|っけ)|(?:PR|プルリク|issue) ?を? ?(?:出し|送り|投げ)ました",
    "(?:マージ|リリース|公開)され(?:ました|て?た)(?!ら|[のこ後とか])",
    "(?:直し|作り|作っておき|終わり|済ませ|取り付け|貼り|まとめ|出しておき)ました(?!か|が|ら|っけ)",
    r"(?:^|\b(?:I|we)(?:.ve| have)? )(?:just |now |finally )?(?:fixed|finished|installed|replaced|merged|released"
    r"|published|booked|ordered|submitted|updated|uploaded|repaired|shipped|added|created|posted|pushed|put up)\b",
    r"\b(?:is|are) now (?:live|fixed|done|available|open|up)\b",
)
NOTICE = Cue(
    "お知らせ(?:です|します|[】:：])|【(?:告知|重要|連絡)|(?:開催|実施|開始|延期|中止|休止)(?:いた)?します|(?:に|が)決まりました"
    "|決定しました|ことになりました|(?:延期|中止|休館|休み)(?:に|と)なりま",
    r"^\W*(?:reminder|announcement|notice|heads.up|psa)\b|\bwill be (?:held|closed)\b|\bwe(?:.ve| have)? decided\b",
    r"^\W*join us\b|\bwill be (?:presenting|hosting|holding)\b",
    r"\b(?:is|has been) (?:cancell?ed|postponed|rescheduled)\b",
)
A_PROPOSAL = Cue("案|取り下げ", r"\b(?:proposal|suggestion|idea)\b")
LONG_AGO = Cue(
    "去年|昨年|年前|以前|昔|当時|ことがあ|一度だけ|た(?:とき|時)[はに]",
    r"\b(?:last year|(?:years?|months) ago|once|used to|back in)\b",
)


def leans_on_context(words: str) -> int:
    """In how many ways the words depend on what was said before them."""
    return CARRIES_ON.found_in(words) + POINTS_BACK.found_in(words)
