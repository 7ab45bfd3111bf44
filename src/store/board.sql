-- What is built on the `board` table, whose columns depend on the game.
-- A line with {file} in it stands for one such line for each file of the board.

DROP VIEW IF EXISTS board_cell;
CREATE VIEW board_cell AS
SELECT grid.*,
       CASE grid.file
           WHEN '{file}' THEN board."{file}"
           WHEN NULL THEN NULL  -- with no game there is no file, and CASE needs a WHEN
       END AS cell
FROM grid CROSS JOIN board USING (rank);

DROP TRIGGER IF EXISTS rankfile_board_check;
CREATE TRIGGER rankfile_board_check BEFORE UPDATE ON board
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT RAISE(ABORT, 'a rank of board cannot be renumbered') WHERE NEW.rank IS NOT OLD.rank;
    SELECT CASE
        WHEN square IS NULL THEN RAISE(ABORT, 'the board has no cell there, so it must stay NULL')
        WHEN cell IS NULL OR cell <> 'Open' AND cell NOT IN (SELECT cell FROM piece_kind)
            THEN RAISE(ABORT, 'that is no piece of this game: a cell holds ''Open'' or a text from piece_kind.cell, capitals and all')
    END
    FROM (
        SELECT NULL AS file, NULL AS cell WHERE 0
        UNION ALL SELECT '{file}', NEW."{file}" WHERE NEW."{file}" IS NOT OLD."{file}"
    ) AS written
    LEFT JOIN grid ON (grid.rank, grid.file) = (OLD.rank, written.file);
END;

-- REPLACE is an INSERT, so this refuses it too.
DROP TRIGGER IF EXISTS rankfile_board_no_insert;
CREATE TRIGGER rankfile_board_no_insert BEFORE INSERT ON board
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT RAISE(ABORT, 'board has one row for each rank: change it with UPDATE');
END;

DROP TRIGGER IF EXISTS rankfile_board_no_delete;
CREATE TRIGGER rankfile_board_no_delete BEFORE DELETE ON board
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT RAISE(ABORT, 'board has one row for each rank: empty a cell by setting it to ''Open''');
END;
