"""What `yoriai init` asks and writes."""

from yoriai.bot.wording import Phrase

ASK_LANGUAGE = "言語 / Language:  1 日本語  2 English"
ASK_PLATFORM = Phrase(
    "どこで使いますか:  1 Discord  2 Slack  3 Discourse", "Where will it run?  1 Discord  2 Slack  3 Discourse"
)
ASK_TIMEZONE = Phrase("タイムゾーン（このままでよければ Enter）", "Time zone (Enter keeps it)")
ASK_URL = Phrase("フォーラムのアドレス", "The forum's address")
ASK_USERNAME = Phrase("フォーラムでのボットのユーザー名", "The bot's username on the forum")
CHOOSE_A_NUMBER = Phrase("番号で答えてください。", "Answer with one of the numbers.")
NEEDS_OPTION = Phrase("質問なしで進めるには、{option} が必要です。", "Without questions, {option} is needed.")
SETTINGS_EXIST = Phrase(
    "{path} はすでにあるため、何も変更していません。作り直すには --force を付けます。トークンだけを入力するには、端末で yoriai init とだけ実行してください。",
    "{path} exists, so nothing was changed. --force writes it afresh. To enter only tokens, run plain `yoriai init` in a terminal.",
)
SETTINGS_KEPT = Phrase("{path} はすでにあるので、そのまま使います。", "{path} exists, and stays as it is.")
SETTINGS_WRITTEN = Phrase("設定を {path} に書きました。", "Wrote the settings to {path}.")
STEPS = {
    "Discord": Phrase(
        """Discord でボットを作ります。
  1. https://discord.com/developers/applications で New Application を押し、名前を付けます。
  2. Installation ページで、Install Link を None にして保存します。
  3. Bot ページで Public Bot をオフ、Message Content Intent をオンにして保存します。
  4. 同じページの Reset Token を押し、トークンをコピーします。""",
        """Make the bot on Discord.
  1. At https://discord.com/developers/applications, choose New Application and name it.
  2. On its Installation page, set Install Link to None, and save.
  3. On its Bot page, turn Public Bot off and Message Content Intent on, and save.
  4. On the same page, press Reset Token and copy the token.""",
    ),
    "Slack": Phrase(
        """Slack でアプリを作ります。
  1. https://api.slack.com/apps で Create New App → From a manifest を選び、上の {{ から }} までを JSON の欄に貼り付けます。
  2. Basic Information → App-Level Tokens で、スコープ connections:write のトークン（xapp-…）を作ります。
  3. Install App でインストールし、Bot User OAuth Token（xoxb-…）をコピーします。""",
        """Make the app on Slack.
  1. At https://api.slack.com/apps, choose Create New App → From a manifest, and paste the JSON above.
  2. Under Basic Information → App-Level Tokens, generate a token (xapp-…) with the scope connections:write.
  3. Under Install App, install it and copy the Bot User OAuth Token (xoxb-…).""",
    ),
    "Discourse": Phrase(
        """フォーラムにボットのアカウントを作ります。
  1. {username} という名前のアカウントを作り、管理画面の「ユーザー」でモデレーター権限を与えます。
  2. 管理画面の「APIキー」で、このユーザー専用のキーを、スコープ「グローバル」で作ります。""",
        """Make the bot's account on the forum.
  1. Create an account named {username}, and grant it moderation under Admin → Users.
  2. Under Admin → API keys, make a key for that single user, with the Global scope.""",
    ),
}
PASTING = Phrase(
    "貼り付けても画面には表示されません。貼り付けたら Enter を押してください。",
    "Nothing shows as you paste. Press Enter afterwards.",
)
ASK_TOKEN = Phrase("{name}（あとで入力するなら Enter）", "{name} (Enter skips it for now)")
ASK_NEW_TOKEN = Phrase(
    "{name}（設定済み。貼り付けると置き換え、Enter でそのまま）",
    "{name} (already set: paste to replace it, or Enter to keep it)",
)
NOT_THAT_TOKEN = Phrase("{name} の形ではありません。", "That does not look like {name}. ")
TOKEN_SAVED = Phrase(
    "{env} に保存しました。このファイルは、あなただけが読めます。", "Saved in {env}, which only you can read."
)
INVITE = Phrase(
    "次のリンクを開いて、ボットをサーバーに招待してください。", "Open this link to invite the bot to your server:"
)
INVITE_LATER = Phrase(
    "招待リンクは、トークンを設定すると yoriai doctor が表示します。",
    "Once the token is set, `yoriai doctor` prints the invitation link.",
)
NEXT = Phrase("次にすること:", "Next:")
NEXT_TOKEN = Phrase(
    "{env} に {name} を書きます。もう一度 yoriai init を実行して入力することもできます。",
    "Put {name} in {env}, or run `yoriai init` again to enter it.",
)
NEXT_DOCTOR = Phrase(
    "{doctor} で点検します。初回はモデル（約 480 MB）をダウンロードすることがあります。",
    "Check the set-up with `{doctor}`. The first time, it may download the model (480 MB).",
)
NEXT_RUN = Phrase("{run} で起動します。", "Start the bot with `{run}`.")
NEXT_ENABLE = Phrase("{enable}", "Then {enable}")

ENV_HEADING = Phrase(
    "# Yoriai のトークンです。パスワードと同じように扱い、人に見せないでください。\n",
    "# Yoriai's tokens. Keep them as you would a password.\n",
)
SETTINGS_FILE = Phrase(
    """# Yoriai の設定です。書き換えたら yoriai doctor で点検し、起動し直してください。
# トークンはここには書かず、同じフォルダーの .env に書きます。すべての設定は config.example.toml にあります。

# ボットが投稿に使う言語。"ja" か "en" です。
language = "ja"

# 「今日」などの期間と、定期まとめの時刻に使います。
timezone = "{timezone}"

# 発言を保存するフォルダー。このファイルから見た場所です。暗号化したディスクに置いてください。
data_dir = "{data_dir}"

# 発言を保存しておく日数。
retention_days = {retention_days}
{sections}
[monitoring]
# 次の行の # を消すと、このマシンの中から /health と /metrics を見られます。
# port = 9464
""",
    """# Yoriai's settings. After a change, check them with `yoriai doctor` and restart the bot.
# Tokens go in the .env file beside this one, never here. config.example.toml shows every setting.

# "ja" or "en", for the bot's public posts.
language = "en"

# For periods such as "today", and for schedules.
timezone = "{timezone}"

# Where messages are stored, relative to this file. Put it on an encrypted disk.
data_dir = "{data_dir}"

# How many days messages are kept.
retention_days = {retention_days}
{sections}
[monitoring]
# Remove the # below to serve /health and /metrics to this machine.
# port = 9464
""",
)
SECTIONS = {
    "Discord": Phrase(
        """
[discord]
# 読むチャンネルの ID。空のままにして、チャンネルで /yoriai enable と入力してもかまいません。
channels = []
# 「サーバー管理」や「メッセージの管理」の権限がなくてもモデレーターとして扱う、メンバーやロールの ID。
moderators = []
""",
        """
[discord]
# Ids of channels to read. Or leave it empty, and type /yoriai enable in a channel.
channels = []
# Ids of members or roles that moderate, besides those with Manage Server or Manage Messages.
moderators = []
""",
    ),
    "Slack": Phrase(
        """
[slack]
# 読むチャンネルの ID。空のままにして、チャンネルで /yoriai enable と入力してもかまいません。
channels = []
# ワークスペースの管理者とオーナーのほかに、モデレーターとして扱うメンバーの ID。
moderators = []
""",
        """
[slack]
# Ids of channels to read. Or leave it empty, and type /yoriai enable in a channel.
channels = []
# Ids of members who moderate, besides admins and owners.
moderators = []
""",
    ),
    "Discourse": Phrase(
        """
[discourse]
# フォーラムのアドレスと、ボットのユーザー名。
url = {url}
username = {username}
# 読むカテゴリの番号。空のままにして、ボットに enable のメッセージを送ってもかまいません。
channels = []
# スタッフのほかに、モデレーターとして扱う人のユーザー名。
moderators = []
""",
        """
[discourse]
# The forum's address, and the bot's account there.
url = {url}
username = {username}
# Ids of categories to read. Or leave it empty, and send the bot its enable command.
channels = []
# Usernames that moderate, besides the staff.
moderators = []
""",
    ),
}
