-- Times are Unix seconds. `external` is the platform's own id, and so is every TEXT reference to a message or member.
-- AUTOINCREMENT keeps an id that a worker still holds from being given to another row.
--
-- `secure_delete` zeroes freed overflow pages, but not the copies of a row that SQLite leaves behind when it
-- rebalances a table. So members' text always follows a page of `padding`, which pushes it into overflow pages.

CREATE TABLE workspaces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    external TEXT NOT NULL,
    language TEXT,
    removed_at REAL,
    -- Counts edits and erasures, so that a post built meanwhile is built again.
    revision INTEGER NOT NULL DEFAULT 0,
    corpus_revision INTEGER NOT NULL DEFAULT 0,
    UNIQUE (platform, external)
);

CREATE TABLE bookmarks (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (workspace, name)
) WITHOUT ROWID;

CREATE TABLE members (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    external TEXT NOT NULL,
    first_seen REAL NOT NULL,
    PRIMARY KEY (workspace, external)
) WITHOUT ROWID;

CREATE TABLE channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    external TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL DEFAULT 'off' CHECK (state IN ('on', 'paused', 'off')),
    listed INTEGER NOT NULL DEFAULT 0,
    emoji_labels TEXT,
    enabled_at REAL NOT NULL DEFAULT 0,
    history_from REAL NOT NULL DEFAULT 0,
    read_until REAL NOT NULL DEFAULT 0,
    UNIQUE (workspace, external)
);

-- A pause, or the moment of a post by someone who opted out.
CREATE TABLE unread (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    paused INTEGER NOT NULL,
    since REAL NOT NULL,
    until REAL,
    PRIMARY KEY (channel, paused, since)
) WITHOUT ROWID;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    external TEXT NOT NULL,
    thread TEXT,
    private INTEGER NOT NULL,
    reply_to TEXT,
    author TEXT NOT NULL,
    mentions TEXT NOT NULL,
    url TEXT,
    time REAL NOT NULL,
    edited REAL,
    changed_at REAL NOT NULL,
    -- Whether it was seen as it was posted, and so may get emojis.
    live INTEGER NOT NULL,
    -- 0 waits for labels, 1 waits for links, 2 is done.
    stage INTEGER NOT NULL DEFAULT 0,
    -- Rises whenever work in progress on the row becomes outdated.
    revision INTEGER NOT NULL DEFAULT 0,
    links TEXT NOT NULL DEFAULT '[]',
    review_priority REAL NOT NULL DEFAULT 0,
    UNIQUE (external, channel)
);
CREATE INDEX messages_by_time ON messages (channel, time, external);
CREATE INDEX messages_by_thread ON messages (channel, thread, time, external) WHERE thread IS NOT NULL;
CREATE INDEX messages_by_parent ON messages (channel, reply_to) WHERE reply_to IS NOT NULL;
CREATE INDEX messages_by_author ON messages (workspace, author);
CREATE INDEX messages_to_review ON messages (channel, review_priority);
CREATE INDEX messages_to_tag ON messages (workspace, live DESC, time) WHERE stage = 0;
CREATE INDEX messages_unfinished ON messages (channel, stage, time) WHERE stage < 2;

CREATE TABLE contents (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    author_name TEXT NOT NULL,
    text TEXT NOT NULL,
    -- The model's own verdict. Corrections are laid over it when it is read, so undoing one loses nothing.
    sentences TEXT NOT NULL DEFAULT '[]',
    topics TEXT,
    vectors BLOB
);

CREATE TABLE reactions (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    message TEXT NOT NULL,
    emoji TEXT NOT NULL,
    -- '' stands for `count` people whom the platform did not name.
    member TEXT NOT NULL,
    count INTEGER NOT NULL DEFAULT 1,
    at REAL NOT NULL,
    PRIMARY KEY (channel, message, emoji, member)
) WITHOUT ROWID;

-- The bot's own emojis. A row outlives its message, so that they can still be taken off.
CREATE TABLE emojis (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    message TEXT NOT NULL,
    label TEXT NOT NULL,
    thread TEXT,
    author TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    -- NULL while a call's outcome is unknown.
    shown INTEGER DEFAULT 0,
    due REAL NOT NULL,
    PRIMARY KEY (channel, message, label)
) WITHOUT ROWID;
CREATE INDEX emojis_to_set ON emojis (channel, wanted, due) WHERE wanted IS NOT shown;

CREATE TABLE marks (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    target TEXT NOT NULL,
    whole_thread INTEGER NOT NULL,
    mark TEXT NOT NULL,
    member TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (channel, target, whole_thread, mark)
) WITHOUT ROWID;

-- A workspace's corpus. `channel` is the theme, and need not be a channel that the bot knows.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    channel TEXT NOT NULL,
    thread TEXT,
    message TEXT NOT NULL,
    author TEXT NOT NULL,
    origin TEXT,
    labels TEXT NOT NULL,
    judged TEXT NOT NULL,
    moderator TEXT,
    at REAL,
    emoji TEXT,
    -- An imported post's time, mentions and links, kept only to be exported again.
    context TEXT,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    text TEXT NOT NULL
);
CREATE INDEX corrections_by_message ON corrections (workspace, channel, message);

CREATE TABLE schedules (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    cron TEXT NOT NULL,
    timezone TEXT NOT NULL,
    sources TEXT NOT NULL,
    destination TEXT NOT NULL,
    covered_until REAL NOT NULL,
    due REAL NOT NULL
);

-- What the bot has shown or has yet to post, as a recipe: the text is built afresh each time, and never stored.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('notice', 'digest', 'summary', 'labels')),
    state TEXT NOT NULL CHECK (state IN ('private', 'waiting', 'sending', 'posted')),
    key TEXT NOT NULL DEFAULT (lower(hex(randomblob(10)))),
    created_at REAL NOT NULL,
    language TEXT NOT NULL,
    timezone TEXT NOT NULL,
    sources TEXT NOT NULL,
    source_thread TEXT,
    source_message TEXT,
    since REAL NOT NULL,
    until REAL NOT NULL,
    channel TEXT NOT NULL,
    thread TEXT,
    external TEXT,
    -- How many changes to what it quotes have not yet reached the platform.
    outdated INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX posts_to_send ON posts (id) WHERE state IN ('waiting', 'sending') OR outdated > 0;

CREATE TABLE quotes (
    post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    message TEXT NOT NULL,
    thread TEXT,
    author TEXT NOT NULL,
    PRIMARY KEY (channel, message, post)
) WITHOUT ROWID;
CREATE INDEX quotes_by_post ON quotes (post);

-- Ids alone, kept for good: they stop late events and old backups from bringing erased text back.
CREATE TABLE erasures (
    platform TEXT NOT NULL,
    workspace TEXT NOT NULL,
    kind TEXT NOT NULL,
    channel TEXT NOT NULL,
    target TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (platform, workspace, kind, channel, target)
) WITHOUT ROWID;
