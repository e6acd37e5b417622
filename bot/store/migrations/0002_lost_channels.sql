-- Since when the bot cannot vouch for a channel's text, and why: 'unreadable' or 'unlisted'.
ALTER TABLE channels ADD COLUMN lost_at REAL;
ALTER TABLE channels ADD COLUMN loss TEXT;
-- Whether its members have yet to be told that opt-outs may have been lost.
ALTER TABLE channels ADD COLUMN owes_warning INTEGER NOT NULL DEFAULT 0;

-- A channel that is off and still holds messages was taken out of the settings.
UPDATE channels SET lost_at = (julianday('now') - 2440587.5) * 86400, loss = 'unlisted'
    WHERE state = 'off' AND EXISTS (SELECT 1 FROM messages WHERE channel = channels.id);
UPDATE posts SET outdated = outdated + 1
    WHERE id IN (SELECT post FROM quotes JOIN channels c ON c.id = channel WHERE c.loss IS NOT NULL);

-- Messages that the platform will not show although their channel is readable, as in a thread shut to the bot.
CREATE TABLE lost_messages (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    message TEXT NOT NULL,
    lost_at REAL NOT NULL,
    PRIMARY KEY (channel, message)
) WITHOUT ROWID;

-- The kinds of post are `outbox.Kind`'s to list.
ALTER TABLE posts RENAME COLUMN kind TO checked_kind;
ALTER TABLE posts ADD COLUMN kind TEXT NOT NULL DEFAULT 'notice';
UPDATE posts SET kind = checked_kind;
ALTER TABLE posts DROP COLUMN checked_kind;
CREATE INDEX posts_by_key ON posts (key);

-- One row: since when `erasures` has been kept, and whether this file is a backup, which may lack the latest.
CREATE TABLE lineage (
    began REAL NOT NULL,
    is_backup INTEGER NOT NULL
);
INSERT INTO lineage
    SELECT coalesce(min(created_at), (julianday('now') - 2440587.5) * 86400), 0 FROM posts WHERE kind = 'notice';
