-- A message's one link becomes a lead: the target, and the chances of answers, supports, objects and other.
ALTER TABLE messages RENAME COLUMN links TO leads;
UPDATE messages SET leads = (
    SELECT json_group_array(json_array(
        target, (kind = 'answers') * chance, (kind = 'supports') * chance, (kind = 'objects') * chance,
        (kind = 'other') * chance
    ))
    FROM (
        SELECT json_extract(value, '$[0]') AS target, json_extract(value, '$[1]') AS kind,
            iif(json_extract(value, '$[2]'), 0.8, 0.5) AS chance
        FROM json_each(leads)
    )
) WHERE leads != '[]';

ALTER TABLE contents DROP COLUMN topics;
ALTER TABLE contents ADD COLUMN signals BLOB;

-- One row: the fingerprint of the models that the bot last started with.
CREATE TABLE models (fingerprint TEXT NOT NULL);

-- A channel's messages up to this row id were read by other models. Their vectors and signals are never loaded.
CREATE TABLE rereading (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    up_to INTEGER NOT NULL
);

-- Every emoji is now kept, and one that corrects a label counts for nobody. Until now those were the only others.
UPDATE reactions SET count = 0 WHERE emoji NOT IN ('👍', '👎');
