"""The stop words, in rings: each English set holds the one before it."""

_JAPANESE = """
こと もの ところ とき ため よう ほう わけ はず つもり 感じ 気持ち 自分 自身 皆さん みなさん 皆様 皆さま 全員 本人 相手
個人 個人的 意見 質問 提案 賛成 反対 同意 同感 回答 返信 返事 投稿 発言 コメント 議論 検討 確認 対応 説明 理解 認識
参考 了解 承知 連絡 共有 報告 願い 疲れ 疲れ様 世話 失礼 感謝 存知 存じ 指摘 教示 相談 問題 理由 原因 場合 状態 状況
方法 やり方 仕方 内容 意味 意図 結果 目的 必要 可能 可能性 心配 便利 不便 簡単 普通 本当 最初 最後 最近 最新 今回 前回
次回 今日 明日 昨日 今週 来週 先週 今月 来月 先月 今年 来年 去年 昨年 時間 時期 時点 場所 部分 一部 全部 全体 以外
以上 以下 程度 自体 関係 関連 存在 情報 利用 使用 使い方 変更 追加 作成 実行 設定 表示 指定 発生 解決 修正 実装 動作
挙動 処理 機能 環境 作業 予定 参加 印象 記憶 経験 期待 想定 予想 一番 一緒 大丈夫 無理 正直 基本 基本的 最高 話題 現状
通り 辺り あたり 手元 自動 勝手 余裕 判断 定義 対象 中身 名前 違い 考え 思い 試し 逆 件 案 話 人 方 イメージ
タイミング レベル パターン ケース ポイント メリット デメリット アイデア オススメ おすすめ ダメ マジ ホント アレ コレ
ヤツ エラー
"""
_FILLER = """
about also an and any anybody anyone are at be can could did do does for has have hello hey hi how is it just know let
like maybe me my of our perhaps please propose really shall should so some somebody someone suggest that the there think
to us was we were what will would you
"""
_FREQUENT = """
a agree all as because but by from get good i if in more need no not ok on one or she thanks their them then they this
too up use want when where which who why with yes your
"""
_ENGLISH = """
above across actually after again against ago agreed allow almost along already although always am among another answer
anything anyway anywhere area areas around ask asking available away awesome back bad become been before behind being
believe below best better between big bit both bring btw call came cannot cant case check come comes coming cool couple
create day days different disagree doing done dont down during each easy eight either else end enough etc even ever
every everybody everyone everything example far feel few find fine first five folks found four free friday full fun fyi
gets getting give given glad go goes going gone gonna got great guess guys had half happen happy hard having hear help
her here hers high him his hope hour hours however idea ideas im including instead interesting into issue issues its
keep kind large last late later least less lets likely little lol long look looking looks lot lots love made make makes
making many may mean means might mind mine minutes monday month months morning most much must near needs never new next
nice night nine nobody none nor nothing now off often oh okay old once ones only onto open option options other others
ours out over own part past people per person place plus point possible pretty probably problem provide put question
questions quite rather ready real right run said same saturday saw say says second see seem seems seen sense set seven
several show since six small something sometimes somewhere soon sorry sort sounds start still stuff such sunday sure
take takes taking talk tell ten than thank thats these thing things thinking those though thought thoughts three through
thursday time times today together tomorrow tonight took top true try trying tuesday two type under unless until upon
used useful uses using usually very via wait wants way ways wednesday week weeks well went whatever whether while whole
whom whose wish within without wonder wondering work working works worth wow wrong yeah year years yep yesterday yet
yours
"""

JAPANESE_FILLER = frozenset("私僕俺思教方何誰件案話人")
ENGLISH_FILLER = frozenset(_FILLER.split())
"""Words that only dress a question or a proposal. "Two" and "three", or "up" and "down", would change it."""
ENGLISH_FREQUENT = ENGLISH_FILLER | frozenset(_FREQUENT.split())
"""Few English sentences have none of these."""
JAPANESE_COMMON = frozenset(_JAPANESE.split())
ENGLISH_COMMON = ENGLISH_FREQUENT | frozenset(_ENGLISH.split())
"""Words that turn up whatever a discussion is about, and so say nothing of its subject."""
