-- Times are milliseconds since 1970, and paths are relative to an area's folder for the domain.
-- Whatever a batch does is tagged with its id (batch_id, ended_by, closed_by), so that undoing it is a few statements.

CREATE TABLE ledger (
  id TEXT NOT NULL,
  last_number INTEGER NOT NULL,  -- batches and audit flushes draw from one sequence
  open_flush INTEGER
);

CREATE TABLE pipeline (
  domain TEXT NOT NULL,
  name TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'RUNNING',
  error_code TEXT,
  error_message TEXT,
  connection TEXT,               -- where the table is, as of the last commit; empty for local Delta tables
  target_domain TEXT,
  target_name TEXT,
  shape TEXT,                    -- the spec's columns as of the last commit
  last_batch INTEGER NOT NULL DEFAULT 0,
  last_loaded INTEGER,
  has_foreign_rows INTEGER NOT NULL DEFAULT 0,
  skipped_batches INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (domain, name)
);

CREATE TABLE batch (
  id INTEGER PRIMARY KEY,
  domain TEXT NOT NULL,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  state TEXT NOT NULL,
  started INTEGER NOT NULL,
  ended INTEGER,
  connection TEXT NOT NULL,
  target_domain TEXT NOT NULL,
  target_name TEXT NOT NULL,
  writes INTEGER NOT NULL DEFAULT 0,
  empties INTEGER NOT NULL DEFAULT 0,
  shape TEXT,
  spec_before TEXT,
  spec_after TEXT
);
CREATE INDEX batch_unfinished ON batch (id) WHERE ended IS NULL;
CREATE INDEX batch_by_pipeline ON batch (domain, name, id);

-- A file as it landed. An archive or a workbook is one delivery that holds several files.
-- Here and in `file` the id of an undone row is used again, so that names numbered by it are the same after a crash.
CREATE TABLE delivery (
    id INTEGER PRIMARY KEY,
  domain TEXT NOT NULL,
  path TEXT NOT NULL,
  size INTEGER NOT NULL,
  modified INTEGER NOT NULL,
  file_count INTEGER NOT NULL,
  state TEXT NOT NULL,
  archive_path TEXT,
  unresolved_path TEXT,
  forced INTEGER NOT NULL DEFAULT 0,
    moved INTEGER                  -- when it took its state
);
CREATE INDEX delivery_by_state ON delivery (state);

CREATE TABLE file (
    id INTEGER PRIMARY KEY,
  delivery_id INTEGER NOT NULL,
  batch_id INTEGER,              -- null when no table takes it
  domain TEXT NOT NULL,
  table_name TEXT NOT NULL,      -- empty when no table takes it
  member TEXT,
  sheet TEXT,
  name TEXT NOT NULL,            -- as in the column _file
  identity TEXT NOT NULL,        -- the name under which a resend is recognised
  hash TEXT NOT NULL,
  size INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  strategy TEXT,
  ended_as TEXT,
  ended_by INTEGER,
  replay_path TEXT,
  replay_hash TEXT
);
CREATE INDEX file_by_identity ON file (domain, table_name, identity);
CREATE INDEX file_by_hash ON file (domain, table_name, hash);
CREATE INDEX file_live ON file (domain, table_name, id) WHERE outcome = 'LOADED' AND ended_as IS NULL;
CREATE INDEX file_by_delivery ON file (delivery_id);
CREATE INDEX file_by_batch ON file (batch_id);
CREATE INDEX file_by_ending ON file (ended_by) WHERE ended_by IS NOT NULL;
CREATE INDEX file_by_replay ON file (domain, replay_path) WHERE replay_path IS NOT NULL;

-- What one batch did with one file. Each becomes a row of audit.audit.
CREATE TABLE entry (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  batch_id INTEGER,
  file_id INTEGER NOT NULL,
  time INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  rows_read INTEGER NOT NULL,
  rows_accepted INTEGER NOT NULL,
  rows_rejected INTEGER NOT NULL,
  rows_filtered INTEGER NOT NULL,
  error_code TEXT,
  message TEXT NOT NULL,
  replay_form TEXT,
  consumed_hash TEXT,
  flush INTEGER
);
CREATE INDEX entry_by_batch ON entry (batch_id);
CREATE INDEX entry_by_file ON entry (file_id);
CREATE INDEX entry_by_flush ON entry (flush);
CREATE INDEX entry_with_rejects ON entry (id) WHERE rows_rejected > 0;

CREATE TABLE split (
  batch_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  start_offset INTEGER NOT NULL,
  end_offset INTEGER NOT NULL,
  row_count INTEGER NOT NULL,
  byte_count INTEGER NOT NULL,
  millis INTEGER NOT NULL,
  host TEXT NOT NULL
);
CREATE INDEX split_by_batch ON split (batch_id, file_id);

CREATE TABLE reject (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  batch_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  line INTEGER NOT NULL,
  index_in_line INTEGER NOT NULL,
  column_name TEXT,
  error_code TEXT NOT NULL,
  reason TEXT NOT NULL,
  record TEXT NOT NULL,
  private INTEGER NOT NULL,      -- the record may hold a value under `privacy`, and is never shown
  repeated INTEGER NOT NULL,     -- an earlier batch rejected the same record, so it is not audited again
  closed_by INTEGER
);
CREATE INDEX reject_by_file ON reject (file_id, line, index_in_line);
CREATE INDEX reject_by_batch ON reject (batch_id, file_id);
CREATE INDEX reject_open ON reject (batch_id, file_id, closed_by) WHERE closed_by IS NULL;
CREATE INDEX reject_by_closing ON reject (closed_by) WHERE closed_by IS NOT NULL;

-- A record that `replay` loaded in place of a rejected one.
CREATE TABLE correction (
  batch_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  line INTEGER NOT NULL,
  index_in_line INTEGER NOT NULL,
  record TEXT NOT NULL
);
CREATE INDEX correction_by_file ON correction (file_id);
CREATE INDEX correction_by_batch ON correction (batch_id);

CREATE TABLE expectation (
  batch_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  params TEXT NOT NULL,
  query TEXT NOT NULL,
  violations INTEGER NOT NULL,
  error TEXT NOT NULL,
  success INTEGER NOT NULL
);
CREATE INDEX expectation_by_batch ON expectation (batch_id);

CREATE TABLE event (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  kind TEXT NOT NULL,
  domain TEXT NOT NULL,
  table_name TEXT NOT NULL,
  batch_id INTEGER,
  file_name TEXT,
  error_code TEXT,
  message TEXT NOT NULL
);
CREATE INDEX event_by_batch ON event (batch_id);
CREATE INDEX event_by_table ON event (domain, table_name, id);
