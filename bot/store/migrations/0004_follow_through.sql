-- What a person said with a mark. `result` is a message of the same channel, and `words` what a moderator typed.
ALTER TABLE marks ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE marks ADD COLUMN remind_at REAL;
ALTER TABLE marks ADD COLUMN result TEXT;
ALTER TABLE marks ADD COLUMN padding BLOB;
ALTER TABLE marks ADD COLUMN words TEXT NOT NULL DEFAULT '';
CREATE INDEX marks_to_remind ON marks (remind_at) WHERE remind_at IS NOT NULL;

-- `member` asked for the post, or is to get it directly. `edits` names messages, and holds no text.
ALTER TABLE posts ADD COLUMN member TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN edits TEXT;
ALTER TABLE posts ADD COLUMN padding BLOB;
ALTER TABLE posts ADD COLUMN introduction TEXT NOT NULL DEFAULT '';
CREATE INDEX drafts ON posts (workspace, member) WHERE state = 'private';

-- Who gets the digest first, and how many seconds ahead.
ALTER TABLE schedules ADD COLUMN previewer TEXT NOT NULL DEFAULT '';
ALTER TABLE schedules ADD COLUMN preview_ahead REAL NOT NULL DEFAULT 0;

-- With no `sources`, it covers every channel that the member can read.
CREATE TABLE subscriptions (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    member TEXT NOT NULL,
    cron TEXT NOT NULL,
    timezone TEXT NOT NULL,
    language TEXT NOT NULL,
    sources TEXT NOT NULL,
    covered_until REAL NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (workspace, member)
) WITHOUT ROWID;
CREATE INDEX subscriptions_by_due ON subscriptions (due);

-- Members who have yet to be told that a direct message did not reach them.
CREATE TABLE unreachable (
    workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    member TEXT NOT NULL,
    PRIMARY KEY (workspace, member)
) WITHOUT ROWID;

-- How far each member's own summaries of a channel have reached.
CREATE TABLE last_summaries (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    member TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (channel, member)
) WITHOUT ROWID;

CREATE INDEX messages_with_mentions ON messages (channel, time, mentions) WHERE mentions != '[]';
