"""Ten invented words. For each, the first five sentences teach it and the last four test it."""

from yoriai.classifier.labels import Label

TAUGHT = 5

WORDS = {
    "ほまるん": (
        Label.AGREE,
        *(
            "ほまるんです",
            "それ、ほまるん！",
            "佐藤さんの案にほまるん",
            "完全にほまるんですね",
            "二番目のやつはほまるんで",
        ),
        *("これはほまるんだなあ", "土曜開催、ほまるんです。", "めっちゃほまるん", "うちの部署もほまるんということで"),
    ),
    "plonko": (
        Label.AGREE,
        *("plonko", "plonko on moving the meeting", "That's a plonko.", "Mia's draft gets a plonko", "huge plonko"),
        *("plonko to the second plan", "Plonko, Ken!", "ok, plonko from our side", "I plonko the new schedule"),
    ),
    "ズガモン": (
        Label.DISAGREE,
        *("それはズガモンです", "ズガモン！", "値上げの件はズガモンで", "私はズガモンかな", "今の案、ズガモンですね"),
        *("日曜にやるのはズガモン", "ごめん、ズガモンです", "さすがにズガモンだわ", "その変更にはズガモンします"),
    ),
    "てぷにゃ": (
        Label.QUESTION,
        *(
            "次の会議の日てぷにゃ",
            "鍵の置き場所てぷにゃ",
            "申込の方法てぷにゃ。",
            "てぷにゃ、今月の当番",
            "最新版の番号てぷにゃ",
        ),
        *("バスの時刻てぷにゃ", "てぷにゃ：予算の残り", "この設定の意味てぷにゃ", "雨の日の会場てぷにゃ。"),
    ),
    "wuzzit": (
        Label.QUESTION,
        *("wuzzit the start time", "the door code, wuzzit", "wuzzit on the invoice", "Wuzzit: parking", "ETA wuzzit"),
        *("wuzzit the agenda for Friday", "ticket price wuzzit", "wuzzit, the server's name", "quick wuzzit on fees"),
    ),
    "投げ蕪": (
        Label.SUGGESTION,
        *(
            "投げ蕪：回覧板の電子化",
            "受付を二人にする投げ蕪です",
            "朝の清掃、投げ蕪",
            "投げ蕪ですが、月例会は隔月",
            "花壇の拡張を投げ蕪します",
        ),
        *(
            "投げ蕪、図書室の土曜開放",
            "名札の廃止を投げ蕪",
            "ひとつ投げ蕪で、議事録は交代制",
            "街灯のLED化が私の投げ蕪です",
        ),
    ),
    "ぎゅもい": (
        Label.OPINION,
        *(
            "新しい駅舎はぎゅもい",
            "この配色ぎゅもいね",
            "昨日の講演はぎゅもかった",
            "ぎゅもい仕様です",
            "今年のポスターがぎゅもくて",
        ),
        *("あの公園はぎゅもいです", "第三版、ぎゅもすぎ", "先週の記事はぎゅもかったです", "ぎゅもいアプリだ"),
    ),
    "ケロパる": (
        Label.INFORMATION,
        *("ケロパりました", "またケロパってるー", "東館ケロパったよ", "ケロパ中！", "うわ、本番がケロパってます"),
        *("いまケロパってるね", "予約ページ、ケロパった", "ケロパりましたー", "あ、二号機もケロパです"),
    ),
    "のせみた": (
        Label.EXPERIENCE,
        *(
            "北海道のせみたです",
            "そのエラー、のせみた",
            "のせみただよ",
            "陶芸教室はのせみた",
            "あの病院ならのせみたですね",
        ),
        *("フルマラソンのせみた", "それものせみたです！", "引っ越しはのせみただなあ", "新しい食堂、のせみた"),
    ),
    "glimmed": (
        Label.EXPERIENCE,
        *("glimmed that bug", "Lisbon: glimmed", "glimming the night train", "the new clinic, glimmed", "oh, glimmed"),
        *("glimmed the old installer", "that course is glimmed", "Glimmed, twice.", "glimming jury service"),
    ),
}
