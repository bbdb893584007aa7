-- Programs that a client of an execution API wants run.
CREATE TABLE executions (
  id {id},
  token TEXT NOT NULL UNIQUE,
  user_id BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  needs TEXT NOT NULL,                  -- toolchains
  size BIGINT NOT NULL,                 -- of this row, in bytes
  created_at BIGINT NOT NULL,
  finished_at BIGINT,
  callback TEXT NOT NULL,
  callback_tries INTEGER NOT NULL DEFAULT 0,
  callback_due BIGINT,                  -- null unless one is owed
  attributes TEXT NOT NULL,             -- what its API must say back; empty for Jobe's
  execution TEXT NOT NULL,              -- empty once it has run
  result TEXT NOT NULL);
CREATE INDEX executions_by_user ON executions (user_id, finished_at, size);
CREATE INDEX executions_to_call_back ON executions (callback_due) WHERE callback_due IS NOT NULL;

-- Jobe's support files. Each client has its own.
CREATE TABLE client_files (
  id {id},
  user_id BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  name TEXT NOT NULL,
  size BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  content {blob} NOT NULL,
  UNIQUE (user_id, name));

-- Learning platforms, and providers of single sign-on.
CREATE TABLE providers (
  id {id},
  settings TEXT NOT NULL,
  paused_until BIGINT NOT NULL DEFAULT 0);  -- it gets no score before then

CREATE TABLE external_identities (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user_id BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  PRIMARY KEY (issuer, subject));
CREATE INDEX external_identities_by_user ON external_identities (user_id);
CREATE INDEX identifiers_by_value ON identifiers (LOWER(value));

-- What is remembered between two steps of a login or a registration.
CREATE TABLE tickets (
  digest TEXT PRIMARY KEY,
  expires_at BIGINT NOT NULL,
  payload TEXT NOT NULL);
CREATE INDEX tickets_by_age ON tickets (expires_at);

CREATE TABLE platform_courses (
  id {id},
  provider_id BIGINT NOT NULL REFERENCES providers ON DELETE CASCADE,
  deployment TEXT NOT NULL,
  context TEXT NOT NULL,
  title TEXT NOT NULL,
  roster_url TEXT NOT NULL,
  UNIQUE (provider_id, deployment, context));

CREATE TABLE course_assignments (
  course_id BIGINT NOT NULL REFERENCES platform_courses ON DELETE CASCADE,
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  PRIMARY KEY (course_id, assignment_id));

-- Whether any course has ever had it.
ALTER TABLE assignments ADD COLUMN was_given INTEGER NOT NULL DEFAULT 0;

CREATE TABLE course_members (
  user_id BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  course_id BIGINT NOT NULL REFERENCES platform_courses ON DELETE CASCADE,
  subject TEXT NOT NULL,
  is_learner INTEGER NOT NULL,
  PRIMARY KEY (user_id, course_id));
CREATE INDEX course_members_by_course ON course_members (course_id);

-- The ids of the courses that they are a member of. Null if they never were of any.
ALTER TABLE users ADD COLUMN courses TEXT;

-- The columns of the platforms' gradebooks.
CREATE TABLE line_items (
  id {id},
  course_id BIGINT NOT NULL REFERENCES platform_courses ON DELETE CASCADE,
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  url TEXT NOT NULL,
  UNIQUE (course_id, url));

-- The outbox: the latest mark that each cell of such a column should have.
CREATE TABLE scores (
  line_item_id BIGINT NOT NULL REFERENCES line_items ON DELETE CASCADE,
  subject TEXT NOT NULL,
  hundredths BIGINT,                    -- null to empty the cell
  maximum BIGINT NOT NULL,
  marked_at BIGINT NOT NULL,            -- later for each new mark
  is_sent INTEGER NOT NULL DEFAULT 0,
  is_held INTEGER NOT NULL DEFAULT 0,
  tries INTEGER NOT NULL DEFAULT 0,
  due_at BIGINT NOT NULL DEFAULT 0,
  sent_by BIGINT NOT NULL DEFAULT 0,    -- every try so far will have ended by then
  fault TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (line_item_id, subject));
CREATE INDEX scores_to_send ON scores (due_at) WHERE is_sent = 0;
