-- Times are seconds since 1970, and truth values are 0 and 1.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE users (
  id {id},
  login TEXT NOT NULL,
  login_key TEXT NOT NULL UNIQUE,       -- in one case, and without leading zeros
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  password TEXT NOT NULL,               -- an Argon2id string, or empty until one is chosen
  active INTEGER NOT NULL DEFAULT 1,
  revision BIGINT NOT NULL DEFAULT 0,   -- passes all others' when their marks may have changed
  created_at BIGINT NOT NULL);
CREATE INDEX users_by_revision ON users (revision);

CREATE TABLE tokens (
  digest TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  user_id BIGINT REFERENCES users,
  expires_at BIGINT);
CREATE INDEX tokens_by_user ON tokens (user_id);

-- The files of problems, by content.
CREATE TABLE chunks (
  digest TEXT NOT NULL,
  part INTEGER NOT NULL,
  data {blob} NOT NULL,
  PRIMARY KEY (digest, part));

CREATE TABLE versions (
  digest TEXT PRIMARY KEY,
  problem TEXT NOT NULL,
  verified INTEGER,                     -- null until `verify` has ended
  time_limit_us BIGINT,                 -- if it had to be derived
  samples {blob} NOT NULL,
  created_at BIGINT NOT NULL);

CREATE TABLE version_files (
  version TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
  path {blob} NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (version, path));
CREATE INDEX version_files_by_digest ON version_files (digest);

CREATE TABLE problems (
  id TEXT PRIMARY KEY,
  version TEXT NOT NULL REFERENCES versions,
  is_open INTEGER NOT NULL,
  feedback TEXT);                       -- outside assignments; null for the usual level

CREATE TABLE publications (
  id {id},
  problem TEXT NOT NULL,
  version TEXT NOT NULL,                -- empty if it could not be read
  origin TEXT NOT NULL,
  own_files TEXT NOT NULL,              -- a digest of those that other problems do not share
  state TEXT NOT NULL,
  opens INTEGER NOT NULL,               -- to students, if the problem is new
  report_en TEXT NOT NULL,
  report_ko TEXT NOT NULL,
  created_at BIGINT NOT NULL);
CREATE INDEX publications_by_problem ON publications (problem, id);

CREATE TABLE assignments (
  id {id},
  definition TEXT NOT NULL,             -- an assignment file
  problems TEXT NOT NULL,               -- their ids, a line each
  created_at BIGINT NOT NULL);

CREATE TABLE overrides (
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  user_id BIGINT NOT NULL REFERENCES users,
  problem TEXT NOT NULL,                -- empty for the total
  hundredths BIGINT,
  comment TEXT NOT NULL,
  PRIMARY KEY (assignment_id, user_id, problem));

CREATE TABLE submissions (
  id {id},
  user_id BIGINT NOT NULL REFERENCES users,
  problem TEXT NOT NULL REFERENCES problems,
  assignment_id BIGINT REFERENCES assignments,
  filename TEXT NOT NULL,
  language TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  judging_id BIGINT,                    -- the one that is current
  verdict TEXT);                        -- and its verdict, to search by
-- It tells which of a user's have changed, with no look at the table.
CREATE INDEX submissions_by_user ON submissions (user_id, id, judging_id, assignment_id, created_at);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX submissions_by_assignment ON submissions (assignment_id, id);
CREATE INDEX submissions_by_verdict ON submissions (verdict, id);

CREATE TABLE sources (
  submission_id BIGINT PRIMARY KEY REFERENCES submissions,
  program TEXT NOT NULL);

CREATE TABLE rejudges (
  id {id},
  scope TEXT NOT NULL,
  state TEXT NOT NULL,
  created_at BIGINT NOT NULL);

CREATE TABLE judgings (
  id {id},
  submission_id BIGINT NOT NULL REFERENCES submissions,
  rejudge_id BIGINT REFERENCES rejudges,
  previous_id BIGINT,                   -- the one that was current when a rejudge made this
  version TEXT NOT NULL REFERENCES versions,
  rules TEXT NOT NULL,                  -- a digest of those that decide a result
  feedback TEXT NOT NULL,               -- the most that its result reveals
  verdict TEXT NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  max_score DOUBLE PRECISION NOT NULL,
  passed INTEGER NOT NULL,
  tests INTEGER NOT NULL,
  time_ms BIGINT NOT NULL,
  memory_kib BIGINT NOT NULL,
  created_at BIGINT NOT NULL);
CREATE INDEX judgings_by_submission ON judgings (submission_id);
CREATE INDEX judgings_by_rejudge ON judgings (rejudge_id);
CREATE INDEX judgings_by_version ON judgings (version);

CREATE TABLE results (
  judging_id BIGINT PRIMARY KEY REFERENCES judgings ON DELETE CASCADE,
  result {blob} NOT NULL,
  output {blob});                       -- on the test that failed, until that is explained

CREATE TABLE runs (
  id {id},
  user_id BIGINT NOT NULL REFERENCES users,
  problem TEXT NOT NULL REFERENCES problems,
  locale TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  result TEXT NOT NULL,                 -- JSON, or empty until it has run
  language TEXT NOT NULL,
  program TEXT NOT NULL,
  input TEXT NOT NULL);
CREATE INDEX runs_by_user ON runs (user_id, id);

-- Work that is still to be done. A job's row goes in the transaction that stores its result.
CREATE TABLE jobs (
  id {id},
  kind TEXT NOT NULL,
  priority INTEGER NOT NULL,
  turn BIGINT NOT NULL,
  user_id BIGINT NOT NULL REFERENCES users,
  subject BIGINT NOT NULL,              -- a submission, or a run
  rejudge_id BIGINT REFERENCES rejudges,
  attempt INTEGER NOT NULL DEFAULT 0,
  running INTEGER NOT NULL DEFAULT 0,
  prompt INTEGER NOT NULL DEFAULT 0,    -- an explanation that follows its verdict at once
  -- The rest are used only with a broker.
  needs TEXT,                           -- toolchains; null until they are worked out
  worker TEXT NOT NULL DEFAULT '',
  ticket TEXT NOT NULL DEFAULT '',      -- of the latest attempt
  started_ms BIGINT NOT NULL DEFAULT 0,
  heard_ms BIGINT NOT NULL DEFAULT 0,   -- roughly when its worker last spoke of it
  failed_on TEXT NOT NULL DEFAULT '',   -- a worker whose judge error awaits a second opinion
  losses TEXT NOT NULL DEFAULT '');     -- the tickets of attempts that count as tries
CREATE INDEX jobs_in_order ON jobs (priority, turn, id);
CREATE INDEX jobs_by_user ON jobs (user_id, priority, turn);
CREATE INDEX jobs_by_subject ON jobs (subject, kind);
CREATE INDEX jobs_by_rejudge ON jobs (rejudge_id);
CREATE INDEX jobs_by_needs ON jobs (needs, priority, turn, id);
CREATE INDEX jobs_running ON jobs (worker) WHERE running = 1;
CREATE INDEX jobs_prompt ON jobs (prompt) WHERE prompt = 1;

CREATE TABLE workers (
  id TEXT PRIMARY KEY,
  host TEXT NOT NULL,
  release TEXT NOT NULL,
  state TEXT NOT NULL,
  seats INTEGER NOT NULL,
  toolchains TEXT NOT NULL,
  sandbox TEXT NOT NULL,
  cgroups TEXT NOT NULL,
  protections TEXT NOT NULL,
  gaps TEXT NOT NULL,
  pace_us BIGINT NOT NULL,
  jobs BIGINT NOT NULL,
  busy_us BIGINT NOT NULL,
  user_id BIGINT REFERENCES users,      -- null for a server's own
  seen_at BIGINT NOT NULL);

CREATE TABLE drafts (
  user_id BIGINT NOT NULL REFERENCES users,
  problem TEXT NOT NULL REFERENCES problems ON DELETE CASCADE,
  language TEXT NOT NULL,
  saved BIGINT NOT NULL,                -- higher for a later one of that user and problem
  source TEXT NOT NULL,
  PRIMARY KEY (user_id, problem, language));
