"""What `yoriai doctor` and `yoriai run` say to the operator."""

from yoriai.bot.wording import Phrase

# The settings file

NO_SETTINGS = Phrase("設定ファイル {path} がありません。", "{path}: no such file.")
RUN_INIT = Phrase(
    "yoriai init で作れます。別の場所にあるときは --config で指定してください。",
    "`yoriai init` writes one, and --config names another.",
)
UNREADABLE = Phrase("{path} を読めません（{cause}）。", "{path} cannot be read ({cause}).")
RUN_AS_OWNER = Phrase(
    "ファイル名を確かめ、yoriai init を実行したユーザーで実行してください。",
    "Check the file's name, and use the account that ran `yoriai init`.",
)
NOT_UTF8 = Phrase("{path} の文字コードが UTF-8 ではありません。", "{path} is not in UTF-8.")
SAVE_AS_UTF8 = Phrase(
    "エディターで開き、文字コードに UTF-8 を選んで保存し直してください。", "Open it in an editor, and save it as UTF-8."
)
NOT_TOML = Phrase("{path} の書き方に誤りがあります: {cause}", "{path} is not valid TOML: {cause}")
MEND_TOML = Phrase(
    '示された行（line）を直してください。文字は半角の " で囲みます。全角のスペースや記号は使えません。フォルダーの区切りは / で書きます。',
    'Mend that line. Text goes between plain " marks, and folders are written with /.',
)
UNKNOWN_SETTING = Phrase("{path}: {key} という設定はありません。", "{path}: {key}: unknown setting.")
MEANT = Phrase("{meant} の書き間違いではありませんか。", "Did you mean {meant}?")
MOVE_TO_TOP = Phrase("この行を、最初の [見出し] より上に移してください。", "Move that line above the first [heading].")
MOVE_UNDER = Phrase(
    "この行を、次の見出しの下に移してください: {sections}", "Move that line under its heading: {sections}"
)
MOVE_TO_ENV = Phrase(
    "トークンは設定ファイルには書けません。この行を消し、同じフォルダーの .env に書いてください。",
    "Tokens never go in the settings. Delete that line, and use the .env file beside them.",
)
SEE_EXAMPLE = Phrase("使える設定は config.example.toml に載っています。", "config.example.toml shows every setting.")
BAD_VALUE = Phrase("{path}: {key} の値が正しくありません。", "{path}: {key} has a wrong value.")
_IDS = Phrase('["123", "456"] のように、角かっこの中に並べてください。', 'Write a list, such as ["123", "456"].')
_SWITCH = Phrase("true か false を書いてください。", "Write true or false.")
EXPECTED = {
    "data_dir": Phrase('"data" のように、フォルダーの名前を書いてください。', 'Name a folder, such as "data".'),
    "model": Phrase(
        '"encoder"、"paper"、"ngrams"、"word2vec" のどれかか、yoriai train で作ったフォルダーを書いてください。',
        'Write "encoder", "paper", "ngrams", "word2vec", or a folder made by `yoriai train`.',
    ),
    "language": Phrase('"ja" か "en" を書いてください。', 'Write "ja" or "en".'),
    "timezone": Phrase(
        '"Asia/Tokyo" のように、地域と都市の名前を書いてください。',
        'Name a region and a city, such as "Europe/London".',
    ),
    "retention_days": Phrase("1 から 36500 までの日数を書いてください。", "Write a number of days from 1 to 36500."),
    "learning": _SWITCH,
    "training_permitted": _SWITCH,
    "channels": _IDS,
    "moderators": _IDS,
    "api_url": Phrase(
        '"https://slack.com/api/" のように、https:// から書いてください。',
        'Write a whole address, such as "https://slack.com/api/".',
    ),
    "url": Phrase(
        '"https://forum.example.org" のように、トップページのアドレスを書いてください。',
        'Write the front page\'s address, such as "https://forum.example.org".',
    ),
    "username": Phrase("ボットのユーザー名を、@ を付けずに書いてください。", "Write the bot's username, without @."),
    "poll_seconds": Phrase(
        "0 より大きく 3600 以下の秒数を書いてください。", "Write a number of seconds above 0, up to 3600."
    ),
    "requests_per_minute": Phrase("10 以上の整数を書いてください。", "Write a whole number from 10 up."),
    "port": Phrase("1 から 65535 までの番号を書いてください。", "Write a number from 1 to 65535."),
    "host": Phrase(
        '"127.0.0.1" のように、このマシンの IP アドレスを書いてください。',
        'Write one of this machine\'s IP addresses, such as "127.0.0.1".',
    ),
}
"""By key."""
SETTINGS_WORK = Phrase("{path} に誤りはありません。", "{path} is valid.")

# Tokens

NO_TOKENS = Phrase("トークンがひとつも設定されていません。", "No token is set.")
ENTER_TOKENS = Phrase(
    "yoriai init で入力するか、{env} に DISCORD_TOKEN、SLACK_BOT_TOKEN と SLACK_APP_TOKEN、DISCOURSE_API_KEY のどれかを書いてください。",
    "Enter one with `yoriai init`, or put DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or DISCOURSE_API_KEY in {env}.",
)
TOKEN_MISSING = Phrase(
    "{platform} に必要な {name} が設定されていません。", "{platform} needs {name}, which is not set."
)
TOKEN_MISPLACED = Phrase(
    "{name} に、別の種類のトークンが入っています（{other} の形です）。",
    "{name} holds another kind of token, shaped like {other}.",
)
TOKEN_GARBLED = Phrase(
    "{name} に、空白や全角文字などの余分な文字が入っています。", "{name} has spaces or other stray characters."
)
TOKEN_SOURCES = {
    "DISCORD_TOKEN": Phrase(
        "Developer Portal の Bot ページで Reset Token を押すと表示されます。",
        "Reset Token, on the Bot page of the Developer Portal, shows it.",
    ),
    "SLACK_BOT_TOKEN": Phrase(
        "アプリの「OAuth & Permissions」にある、xoxb- で始まるトークンです。",
        "It starts with xoxb-, and is on the app's OAuth & Permissions page.",
    ),
    "SLACK_APP_TOKEN": Phrase(
        "アプリの「Basic Information」→「App-Level Tokens」で作る、xapp- で始まるトークンです。",
        "It starts with xapp-, and is made under the app's Basic Information → App-Level Tokens.",
    ),
    "DISCOURSE_API_KEY": Phrase(
        "管理画面の「APIキー」で作る、64 文字のキーです。", "It has 64 characters, and is made under Admin → API keys."
    ),
}
SET_TOKEN = Phrase(
    "yoriai init で入力するか、{env} の {name} に書いてください。",
    "Enter it with `yoriai init`, or set {name} in {env}. ",
)
NO_FORUM_URL = Phrase("フォーラムのアドレスが設定されていません。", "The forum's address is not set.")
SET_FORUM_URL = Phrase(
    '設定ファイルの [discourse] の下に、url = "https://forum.example.org" のように書いてください。',
    'Under [discourse] in the settings, add a line such as url = "https://forum.example.org".',
)
TOKEN_SHADOWED = Phrase(
    "環境変数の {name} が、{env} に書かれた別の値より優先されています。",
    "{name} in the environment overrides a different one in {env}.",
)
UNSET_TOKEN = Phrase(
    "使わないほうを消してください。環境変数は unset {name} で消せます。",
    "Remove the one that you don't mean. `unset {name}` removes the environment's.",
)
ENV_EXPOSED = Phrase(
    "トークンの入った {env} を、このマシンのほかのユーザーも読めます。",
    "Other users of this machine can read the tokens in {env}.",
)
HIDE_ENV = Phrase("chmod 600 {env} を実行してください。", "Run `chmod 600 {env}`.")

# The machine

DISK_WORKS = Phrase("{folder} に保存できます（空き {free} MB）。", "Data can be stored in {folder} ({free} MB free).")
DISK_LOW = Phrase(
    "{folder} のあるディスクの空きが {free} MB しかありません。",
    "The disk that holds {folder} has only {free} MB free.",
)
FREE_SPACE = Phrase(
    "ほかのファイルを消して、{wanted} MB 以上空けてください。このフォルダーの中のファイルは消さないでください。",
    "Delete other files until {wanted} MB are free. Delete nothing inside that folder.",
)
UNWRITABLE = Phrase("{path} に書き込めません。", "{path} cannot be written to.")
OWN_FOLDER = Phrase(
    "所有者と権限を確かめるか、設定の data_dir に別のフォルダーを書いてください。",
    "Check its owner and permissions, or set data_dir to another folder.",
)
DATABASE_DAMAGED = Phrase(
    "データベース {path} を開けません（{cause}）。", "The database {path} cannot be opened ({cause})."
)
RESTORE = Phrase(
    "ディスクに空きがあるのに開けないときは、yoriai restore でバックアップから戻してください。",
    "If the disk is not full, bring back a backup with `yoriai restore`.",
)
DATABASE_NEWER = Phrase("{path} は、もっと新しい Yoriai で作られています。", "{path} was written by a newer Yoriai.")
UPGRADE = Phrase(
    "Yoriai を更新するか、yoriai restore で更新前のバックアップに戻してください。",
    "Upgrade Yoriai, or bring back an older backup with `yoriai restore`.",
)
ALREADY_RUNNING = Phrase(
    "{folder} では、すでに別の Yoriai が動いています。", "Another Yoriai is already running on {folder}."
)
STOP_THE_OTHER = Phrase("そちらを止めるか、設定の data_dir を変えてください。", "Stop it, or set another data_dir.")
MODEL_WORKS = Phrase("モデル {model} でラベルを付けられます。", "The model {model} labels sentences.")
MODEL_FAILS = Phrase("モデル {model} を読み込めません。\n{cause}", "The model {model} cannot be loaded.\n{cause}")
NO_SUCH_MODEL = Phrase("{model} というモデルもフォルダーもありません。", "There is no model or folder called {model}.")
PREPARE_MODEL = Phrase(
    "初回は、インターネット接続と 600 MB の空きが必要です。確かめて、もう一度お試しください。接続できないマシンでの手順は docs/ja/operating.md にあります。",
    "The first start needs the internet and 600 MB of disk. Check both and try again. docs/operating.md has the steps for a machine that is offline.",
)
TRAIN_AGAIN = Phrase(
    'yoriai train で作り直すか、設定を model = "encoder" に戻してください。',
    'Make it again with `yoriai train`, or go back to model = "encoder".',
)
MONITORING_AT = Phrase(
    "監視用のアドレスは {url}/health と {url}/metrics です。", "Monitoring is at {url}/health and {url}/metrics."
)
PORT_REFUSED = Phrase(
    "監視用のアドレス {url} を使えません（{cause}）。", "Monitoring cannot listen at {url} ({cause})."
)
CHANGE_PORT = Phrase(
    "設定の [monitoring] で、port か host を変えてください。", "Change port or host under [monitoring] in the settings."
)

# doctor and run

SETTINGS = Phrase("設定", "Settings")
MACHINE = Phrase("このマシン", "This machine")
CHECK_FAILED = Phrase(
    "{platform} の点検を終えられませんでした（{cause}）。", "The check of {platform} did not finish ({cause})."
)
CHECK_NETWORK = Phrase(
    "ネットワークと、設定にあるアドレスを確かめて、もう一度お試しください。",
    "Check the network and any address in the settings, and try again.",
)
NO_CHANNEL_YET = Phrase(
    "読むチャンネルはまだありません。起動後、{enable}",
    "No channel is enabled yet. With the bot running, {enable}",
)
ENABLE = {
    "Discord": Phrase(
        "使いたいチャンネルで /yoriai enable と入力し、少し待ってから /summary を試してください。",
        "type /yoriai enable in a channel, and after a moment /summary.",
    ),
    "Slack": Phrase(
        "使いたいチャンネルで /invite @Yoriai、/yoriai enable の順に入力し、少し待ってから /summary を試してください。",
        "type /invite @Yoriai and /yoriai enable in a channel, and after a moment /summary.",
    ),
    "Discourse": Phrase(
        "ボットに個人メッセージで「@{username} enable #カテゴリ」と送り、数分後に「@{username} summary #カテゴリ」を試してください。",
        'send it the personal message "@{username} enable #category", and after a few minutes "@{username} summary #category".',
    ),
}
ALL_WELL = Phrase(
    "問題は見つかりませんでした。まだ起動していなければ、{run} で起動できます。",
    "No problem found. If the bot is not running yet, start it with `{run}`.",
)
PROBLEMS = Phrase(
    "問題が {count} 件あります。直してから、もう一度点検してください。",
    "Problems found: {count}. Mend them, and check again.",
)
SERVING = Phrase("{platforms} に接続します。止めるには Ctrl+C を押します。", "Serving {platforms}. Ctrl+C stops it.")
ALL_REFUSED = Phrase("どのサービスにもログインできないため、終了します。", "No platform accepts the bot.")
RUN_DOCTOR = Phrase(
    "上に表示された原因を直してから、起動し直してください。yoriai doctor で点検できます。",
    "Mend the cause above and start it again. `yoriai doctor` checks the set-up.",
)
STOPPED = Phrase("停止しました。", "Stopped.")
