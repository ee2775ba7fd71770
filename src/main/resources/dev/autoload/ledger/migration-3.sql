-- The latest place in its table's order that the file's name can mean. Where it is null, the next load fills it in.
ALTER TABLE file ADD COLUMN place TEXT;
CREATE INDEX file_by_place ON file (domain, table_name, place) WHERE outcome = 'LOADED';
