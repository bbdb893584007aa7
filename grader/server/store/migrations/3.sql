-- When students began to see what its markers gave.
ALTER TABLE assignments ADD COLUMN released_at BIGINT;

-- As the latest roster has it. An assignment takes a copy, so a later roster changes no past mark.
ALTER TABLE users ADD COLUMN team TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN section TEXT NOT NULL DEFAULT '';

CREATE TABLE teams (
  id {id},
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,               -- in one case
  UNIQUE (assignment_id, name_key));

CREATE TABLE members (
  user_id BIGINT NOT NULL REFERENCES users,
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  team_id BIGINT NOT NULL REFERENCES teams ON DELETE CASCADE,
  in_force INTEGER NOT NULL DEFAULT 1,  -- 0 while the assignment does not say `teams: true`
  PRIMARY KEY (user_id, assignment_id));
CREATE INDEX members_by_team ON members (team_id);

-- The team that its sender was in when a submission came.
CREATE TABLE team_submissions (
  submission_id BIGINT PRIMARY KEY REFERENCES submissions,
  team_id BIGINT NOT NULL REFERENCES teams ON DELETE CASCADE);
CREATE INDEX team_submissions_by_team ON team_submissions (team_id);

-- What people said of one student's work, or of one team's.
CREATE TABLE markings (
  id {id},
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  user_id BIGINT REFERENCES users,
  team_id BIGINT UNIQUE REFERENCES teams ON DELETE CASCADE,
  UNIQUE (user_id, assignment_id));

CREATE TABLE line_marks (
  marking_id BIGINT NOT NULL REFERENCES markings ON DELETE CASCADE,
  rubric_line TEXT NOT NULL,            -- its name, folded
  hundredths BIGINT,                    -- typed in place of the line's points
  comment TEXT NOT NULL,
  seen TEXT,                            -- the submissions that were marked; null while unmarked
  marker TEXT NOT NULL,
  PRIMARY KEY (marking_id, rubric_line));

CREATE TABLE reusable_comments (
  id {id},
  assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  rubric_line TEXT NOT NULL,
  words TEXT NOT NULL,
  deduction BIGINT NOT NULL);           -- in hundredths

CREATE TABLE comments (
  id {id},
  marking_id BIGINT NOT NULL REFERENCES markings ON DELETE CASCADE,
  reusable_id BIGINT REFERENCES reusable_comments ON DELETE CASCADE,
  words TEXT NOT NULL,                  -- empty for a reusable one
  submission_id BIGINT REFERENCES submissions,  -- null for one on the whole work
  filename TEXT NOT NULL,
  line BIGINT NOT NULL,
  marker TEXT NOT NULL);
CREATE INDEX comments_by_marking ON comments (marking_id);
CREATE INDEX comments_by_reusable ON comments (reusable_id);

-- Students' requests for another look.
CREATE TABLE review_requests (
  id {id},
  marking_id BIGINT NOT NULL REFERENCES markings ON DELETE CASCADE,
  student TEXT NOT NULL,
  reason TEXT NOT NULL,
  answer TEXT NOT NULL,
  is_open INTEGER NOT NULL,
  created_at BIGINT NOT NULL);
CREATE INDEX review_requests_by_marking ON review_requests (marking_id);

-- A record of its subtasks' scores, and of what only whitespace cost it. Empty from before this step.
ALTER TABLE judgings ADD COLUMN credit TEXT NOT NULL DEFAULT '';
