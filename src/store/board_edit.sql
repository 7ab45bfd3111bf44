-- Notes what other programs write to one file of `board`. There is one such trigger for each file, as only
-- UPDATE OF can tell that a cell was given the text it had. That is a change while a new FEN waits, since
-- `board` then still shows the position before it. A changed cell has full health.

DROP TRIGGER IF EXISTS rankfile_board_edit_{file};
CREATE TRIGGER rankfile_board_edit_{file} AFTER UPDATE OF "{file}" ON board
WHEN NOT EXISTS (SELECT 1 FROM own_write)
 AND (NEW."{file}" IS NOT OLD."{file}" OR EXISTS (SELECT 1 FROM outside_edit WHERE place = 'fen'))
BEGIN
    INSERT INTO own_write VALUES (1);
    UPDATE grid SET health = NULL WHERE (rank, file) = (OLD.rank, '{file}') AND health IS NOT NULL;
    DELETE FROM own_write;
    INSERT INTO outside_edit SELECT square FROM grid WHERE (rank, file) = (OLD.rank, '{file}');
END;
