"""Words that turn up whatever a discussion is about, and so say nothing of its subject."""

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
_ENGLISH = """
a about above across actually after again against ago agree agreed all allow almost along already also although always
am among an and another answer any anybody anyone anything anyway anywhere are area areas around as ask asking at
available away awesome back bad be because become been before behind being believe below best better between big bit
both bring btw but by call came can cannot cant case check come comes coming cool could couple create day days did
different disagree do does doing done dont down during each easy eight either else end enough etc even ever every
everybody everyone everything example far feel few find fine first five folks for found four free friday from full fun
fyi get gets getting give given glad go goes going gone gonna good got great guess guys had half happen happy hard has
have having hear hello help her here hers hey hi high him his hope hour hours how however i idea ideas if im in
including instead interesting into is issue issues it its just keep kind know large last late later least less let lets
like likely little lol long look looking looks lot lots love made make makes making many may maybe me mean means might
mind mine minutes monday month months more morning most much must my near need needs never new next nice night nine no
nobody none nor not nothing now of off often oh ok okay old on once one ones only onto open option options or other
others our ours out over own part past people per perhaps person place please plus point possible pretty probably
problem propose provide put question questions quite rather ready real really right run said same saturday saw say says
second see seem seems seen sense set seven several shall she should show since six small so some somebody someone
something sometimes somewhere soon sorry sort sounds start still stuff such suggest sunday sure take takes taking talk
tell ten than thank thanks that thats the their them then there these they thing things think thinking this those
though thought thoughts three through thursday time times to today together tomorrow tonight too took top true try
trying tuesday two type under unless until up upon us use used useful uses using usually very via wait want wants was
way ways we wednesday week weeks well went were what whatever when where whether which while who whole whom whose why
will wish with within without wonder wondering work working works worth would wow wrong yeah year years yep yes
yesterday yet you your yours
"""
JAPANESE_COMMON = frozenset(_JAPANESE.split())
ENGLISH_COMMON = frozenset(_ENGLISH.split())
