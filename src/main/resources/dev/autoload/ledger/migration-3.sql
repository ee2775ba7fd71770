-- The latest place in its table's order that the file's name can mean. Where it is null, the next load fills it in.
ALTER TABLE file ADD COLUMN place TEXT;
CREATE INDEX file_by_place ON file (domain, table_name, place) WHERE outcome = 'LOADED';

-- Corrections now wait here only until they are archived. The first run after the upgrade archives the earlier ones.
ALTER TABLE ledger ADD COLUMN inherited_corrections INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET inherited_corrections = EXISTS (SELECT 1 FROM correction);

-- The journal is a copy of these rows outside the ledger: one numbered record for each batch.
-- `journal` is the record that holds a row as it now is. Where it is null, the table's next record takes the row.
ALTER TABLE ledger ADD COLUMN last_journal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pipeline ADD COLUMN last_journal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE batch ADD COLUMN journal INTEGER;
ALTER TABLE file ADD COLUMN journal INTEGER;
ALTER TABLE entry ADD COLUMN journal INTEGER;
CREATE INDEX file_by_journal ON file (domain, table_name, journal);
CREATE TRIGGER file_changed AFTER UPDATE ON file WHEN new.journal = old.journal
  BEGIN UPDATE file SET journal = NULL WHERE id = new.id; END;
CREATE TRIGGER entry_added AFTER INSERT ON entry WHEN new.journal IS NULL
  BEGIN UPDATE file SET journal = NULL WHERE id = new.file_id AND journal IS NOT NULL; END;
