-- All null unless the file holds change events.
ALTER TABLE entry ADD COLUMN inserts INTEGER;
ALTER TABLE entry ADD COLUMN updates INTEGER;
ALTER TABLE entry ADD COLUMN deletes INTEGER;
ALTER TABLE entry ADD COLUMN skipped INTEGER;
