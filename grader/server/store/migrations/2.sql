-- What a roster said of an account, for finding its row in a gradebook.
CREATE TABLE identifiers (
  user_id BIGINT NOT NULL REFERENCES users,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (user_id, kind));

-- The requests that have made a change, so that none makes it again.
CREATE TABLE receipts (
  digest TEXT PRIMARY KEY,
  reply {blob},                         -- sealed with a key that only its sender has
  created_at BIGINT NOT NULL);
CREATE INDEX receipts_by_age ON receipts (created_at);

-- When its scoreboard froze, once it has.
ALTER TABLE assignments ADD COLUMN frozen_at BIGINT;

-- Each problem that it sets or has set, in order. A line has its id, a tab, and any stated points.
ALTER TABLE assignments ADD COLUMN places TEXT NOT NULL DEFAULT '';

-- The version that the current one replaced.
ALTER TABLE problems ADD COLUMN previous TEXT;

-- When it was typed, by the server's clock.
ALTER TABLE drafts ADD COLUMN edited_ms BIGINT NOT NULL DEFAULT 0;

-- The output that its user expects, if any.
ALTER TABLE runs ADD COLUMN expected TEXT;

-- An account that is switched off keeps no session, token or link.
DELETE FROM tokens WHERE user_id IN (SELECT id FROM users WHERE active = 0);
