-- How other programs correct and delete stored games, and name openings.
--
-- A name lives in `player`, and the result and the date in `game`. A tag that repeats one follows it, and
-- a write to such a tag or to `game_list` is passed on to there, where it is checked.
--
-- SQLite has no procedures. Here one is a view with no rows, which is called by inserting into it.

CREATE VIEW IF NOT EXISTS rankfile_seat (seat, tag) AS
VALUES (1, 'White'), (2, 'Black'), (3, 'Red'), (4, 'Blue'), (5, 'Green'), (6, 'Violet');

-- Every correction ends here. rankfile works out the game's digest again when it next looks.
CREATE TRIGGER IF NOT EXISTS rankfile_correction_made AFTER INSERT ON rankfile_corrected
BEGIN
    INSERT INTO own_write VALUES (1);
    UPDATE position SET revision = revision + 1 WHERE game_id = NEW.game_id;
    INSERT INTO rankfile_former_digest SELECT game_id, digest FROM game_digest
    WHERE game_id = NEW.game_id AND (game_id, digest) NOT IN (SELECT * FROM rankfile_former_digest WHERE game_id = NEW.game_id)
      AND game_id IN (SELECT id FROM game);
    DELETE FROM game_digest WHERE game_id = NEW.game_id;
    DELETE FROM own_write WHERE rowid = (SELECT max(rowid) FROM own_write);
END;


-- ## Players #############################################################################################

CREATE TRIGGER IF NOT EXISTS rankfile_player_check BEFORE UPDATE ON player
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN (NEW.game_id, NEW.side, NEW.level, NEW.side_name, NEW.seat, NEW.out, NEW.losses_left, NEW.engine)
             IS NOT (OLD.game_id, OLD.side, OLD.level, OLD.side_name, OLD.seat, OLD.out, OLD.losses_left, OLD.engine)
            THEN RAISE(ABORT, 'only name can be written in player: rankfile players changes who has a side')
        WHEN typeof(NEW.name) <> 'text' OR length(NEW.name) > 255 AND NEW.name <> OLD.name
            THEN RAISE(ABORT, 'a player''s name must be text of at most 255 characters')
    END;
    INSERT INTO rankfile_corrected SELECT OLD.game_id WHERE NEW.name <> OLD.name;
    INSERT INTO rankfile_retracted SELECT OLD.game_id, NULL, tag, OLD.name FROM rankfile_seat
    WHERE seat = OLD.seat AND NEW.name <> OLD.name;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_player_renamed AFTER UPDATE OF name ON player
WHEN NEW.name <> OLD.name
BEGIN
    INSERT INTO rankfile_follow SELECT NEW.game_id, tag, NEW.name FROM rankfile_seat WHERE seat = NEW.seat;
END;


-- ## The result, the date, and whole games ###############################################################

CREATE TRIGGER IF NOT EXISTS rankfile_game_check BEFORE UPDATE ON game
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN (NEW.id, NEW.variant, NEW.start_fen, NEW.game_file_id, NEW.path, NEW.plies)
             IS NOT (OLD.id, OLD.variant, OLD.start_fen, OLD.game_file_id, OLD.path, OLD.plies)
            THEN RAISE(ABORT, 'only winner, termination and started_at can be written in game: the rest follows from rankfile new, move and undo')
        WHEN NEW.winner IS NOT OLD.winner AND NEW.winner <> 'draw'
         AND NEW.winner NOT IN (SELECT side_name FROM player WHERE game_id = OLD.id)
            THEN RAISE(ABORT, 'a winner is the name of one of the game''s sides, such as ''White'', or ''draw''')
        WHEN NEW.winner IS NULL AND OLD.winner NOT NULL
         AND (SELECT san FROM move_log WHERE (game_id, ply) = (OLD.id, OLD.plies)) GLOB '*#'
            THEN RAISE(ABORT, 'the game ends in mate, so it has a result: rankfile undo takes the move back')
        WHEN NEW.winner IS NULL
         AND OLD.termination NOT IN ('unknown', 'resignation', 'agreement', 'time forfeit', 'abandoned', 'adjudication')
            THEN RAISE(ABORT, 'a game that its rules ended has a result: rankfile undo takes the move back. If they did not end it, first set termination to ''unknown''')
        WHEN NEW.termination IS NOT OLD.termination AND NEW.termination NOT NULL AND NEW.winner IS NULL
            THEN RAISE(ABORT, 'a game with no result has no termination')
        WHEN NEW.termination IS NOT OLD.termination
         AND (typeof(NEW.termination) = 'blob' OR length(trim(NEW.termination)) NOT BETWEEN 1 AND 255)
            THEN RAISE(ABORT, 'a termination is a few words, such as ''resignation''')
        -- SQLite takes the 30th of February for a day, until it is asked to count from it.
        WHEN NEW.started_at IS NOT OLD.started_at AND NEW.started_at NOT NULL
         AND (date(substr(NEW.started_at || '-01-01', 1, 10), '+0 days') IS NOT substr(NEW.started_at || '-01-01', 1, 10)
              OR typeof(NEW.started_at) = 'blob' OR NEW.started_at < '0001'
              OR length(NEW.started_at) NOT IN (4, 7, 10)
                 AND strftime('%Y-%m-%dT%H:%M:%SZ', NEW.started_at, '+0 days') IS NOT NEW.started_at)
            THEN RAISE(ABORT, 'that is no date: write a day as 2024-12-31, a month as 2024-12, or a year')
    END;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_ending_corrected AFTER UPDATE OF winner, termination ON game
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND (NEW.winner, NEW.termination) IS NOT (OLD.winner, OLD.termination)
BEGIN
    INSERT INTO rankfile_corrected VALUES (OLD.id);
    INSERT INTO rankfile_retracted
    SELECT OLD.id, NULL, 'Result', iif(OLD.winner = 'draw', '1/2-1/2', iif(seat = 1, '1-0', '0-1')) FROM player
    WHERE game_id = OLD.id AND seat <= 2 AND OLD.winner IN (side_name, 'draw') AND NEW.winner IS NOT OLD.winner LIMIT 1;
    INSERT INTO own_write VALUES (1);
    -- How one result came about says nothing of another.
    UPDATE game SET termination = CASE
        WHEN winner IS NULL THEN NULL
        WHEN winner = (SELECT side_name FROM move_log JOIN player USING (game_id, side)
                       WHERE (game_id, ply) = (OLD.id, OLD.plies) AND san GLOB '*#') THEN 'checkmate'
        ELSE 'unknown' END
    WHERE id = OLD.id AND (termination IS NULL OR termination IS OLD.termination);
    DELETE FROM game_tag WHERE game_id = OLD.id AND name = 'Termination'
                           AND lower(value) IS NOT (SELECT termination FROM game WHERE id = OLD.id);
    DELETE FROM undone_result WHERE game_id = OLD.id;
    DELETE FROM legal_move WHERE NEW.winner NOT NULL AND OLD.id = (SELECT game_id FROM position);
    DELETE FROM legal_effect WHERE NOT EXISTS (SELECT 1 FROM legal_move);
    DELETE FROM own_write WHERE rowid = (SELECT max(rowid) FROM own_write);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_result_changed AFTER UPDATE OF winner ON game
WHEN NEW.winner IS NOT OLD.winner
BEGIN
    INSERT INTO rankfile_follow
    SELECT id, 'Result', iif(result = winner, '*', result) FROM game_list WHERE id = OLD.id;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_date_corrected AFTER UPDATE OF started_at ON game
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND NEW.started_at IS NOT OLD.started_at
BEGIN
    INSERT INTO rankfile_corrected VALUES (OLD.id);
    INSERT INTO rankfile_retracted SELECT OLD.id, NULL, 'Date', day
    FROM (SELECT iif(length(OLD.started_at) > 10, date(OLD.started_at, 'localtime'), OLD.started_at) AS day) WHERE day NOT NULL;
    INSERT INTO rankfile_follow
    SELECT OLD.id, name, substr(replace(coalesce(day, '????'), '-', '.') || '.??.??', 1, 10)
    FROM (SELECT 'Date' AS name, date AS day FROM game_list WHERE id = OLD.id UNION ALL SELECT 'UTCDate', NEW.started_at);
END;

-- The stock shell does not enforce foreign keys, so their cascade is spelt out. It follows the game's own
-- row, so that a statement which fails half way never leaves a game without its moves.
CREATE TRIGGER IF NOT EXISTS rankfile_game_delete AFTER DELETE ON game
BEGIN
    INSERT INTO rankfile_corrected VALUES (OLD.id);
    INSERT INTO own_write VALUES (1);
    DELETE FROM legal_move WHERE OLD.id = (SELECT game_id FROM position);
    DELETE FROM legal_effect WHERE NOT EXISTS (SELECT 1 FROM legal_move);
    UPDATE position SET game_id = NULL, side_to_move = NULL, fen = NULL WHERE game_id = OLD.id;
    DELETE FROM own_write WHERE rowid = (SELECT max(rowid) FROM own_write);
    DELETE FROM move_review WHERE game_id = OLD.id;
    DELETE FROM puzzle WHERE game_id = OLD.id;
    DELETE FROM move_effect WHERE game_id = OLD.id;
    DELETE FROM move_log WHERE game_id = OLD.id;
    DELETE FROM move_comment WHERE game_id = OLD.id;
    DELETE FROM game_tag WHERE game_id = OLD.id;
    DELETE FROM player WHERE game_id = OLD.id;
    DELETE FROM clock WHERE game_id = OLD.id;
    DELETE FROM undone_ply WHERE game_id = OLD.id;
    DELETE FROM undone_result WHERE game_id = OLD.id;
    DELETE FROM game_digest WHERE game_id = OLD.id;
    DELETE FROM rankfile_former_digest WHERE game_id = OLD.id;
    DELETE FROM rankfile_former_result WHERE game_id = OLD.id;
    DELETE FROM rankfile_retracted WHERE game_id = OLD.id;
    DELETE FROM rankfile_game_opening WHERE game_id = OLD.id;
    DELETE FROM rankfile_stays WHERE game_id = OLD.id;
END;


-- ## Tags ################################################################################################

-- Has a tag say what it repeats, if the game has that tag.
CREATE VIEW IF NOT EXISTS rankfile_follow (game_id, name, value) AS SELECT NULL, NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_follow_call INSTEAD OF INSERT ON rankfile_follow
BEGIN
    INSERT INTO own_write VALUES (1);
    UPDATE game_tag SET value = NEW.value
    WHERE (game_id, number) = (NEW.game_id, (SELECT min(number) FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name)))
      AND value <> NEW.value;
    DELETE FROM own_write WHERE rowid = (SELECT max(rowid) FROM own_write);
END;

-- Checks a tag that has just been written, and passes on what it says of the game.
CREATE VIEW IF NOT EXISTS rankfile_tagged (game_id, number, name, value) AS SELECT NULL, NULL, NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_tagged_call INSTEAD OF INSERT ON rankfile_tagged
BEGIN
    SELECT CASE
        WHEN NEW.game_id NOT IN (SELECT id FROM game) THEN RAISE(ABORT, 'there is no such game')
        WHEN typeof(NEW.number) <> 'integer' OR NEW.number NOT BETWEEN 1 AND 1000
            THEN RAISE(ABORT, 'a game''s tags are numbered from 1 to 1000')
        WHEN typeof(NEW.name) <> 'text' OR NEW.name NOT GLOB '[A-Za-z]*' OR NEW.name GLOB '*[^A-Za-z0-9_]*' OR length(NEW.name) > 255
            THEN RAISE(ABORT, 'a tag''s name is one word of letters, digits and underscores, such as ''Annotator''')
        WHEN lower(NEW.name) IN ('variant', 'variantmen', 'variantrules', 'fen', 'sfen', 'setup') OR NEW.name LIKE '%Rankfile%'
            THEN RAISE(ABORT, 'that tag tells of the rules, the start or the seats, which rankfile new sets')
        WHEN EXISTS (SELECT 1 FROM json_each('["Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo",
                                               "ECO", "Opening", "TimeControl", "Termination", "UTCDate", "UTCTime"]')
                     WHERE lower(value) = lower(NEW.name) AND value <> NEW.name)
            THEN RAISE(ABORT, 'write that tag''s name with PGN''s capitals, as in ''Event'', ''WhiteElo'' and ''ECO''')
        WHEN typeof(NEW.value) <> 'text' OR length(NEW.value) > 10000
            THEN RAISE(ABORT, 'a tag''s value must be text of at most 10000 characters')
        WHEN NEW.name IN ('WhiteElo', 'BlackElo') AND NEW.value NOT IN ('?', '-')
         AND (NEW.value GLOB '*[^0-9]*' OR length(NEW.value) > 4)
            THEN RAISE(ABORT, 'a rating is a whole number from 0 to 9999')
        WHEN NEW.name = 'Result' AND NEW.value NOT IN ('1-0', '0-1', '1/2-1/2', '*')
            THEN RAISE(ABORT, 'a result is 1-0, 0-1, 1/2-1/2, or * for a game that goes on')
    END;
    INSERT INTO rankfile_corrected VALUES (NEW.game_id);
    UPDATE player SET name = NEW.value WHERE game_id = NEW.game_id AND (seat, NEW.name) IN rankfile_seat;
    INSERT INTO rankfile_set_result SELECT NEW.game_id, NEW.value, NULL WHERE NEW.name = 'Result';
    INSERT INTO rankfile_set_date SELECT id, NEW.value FROM game
    WHERE id = NEW.game_id AND (NEW.name = 'Date' OR NEW.name = 'UTCDate' AND started_at IS NULL);
    UPDATE game SET termination = lower(NEW.value)
    WHERE id = NEW.game_id AND NEW.name = 'Termination' AND winner NOT NULL AND lower(NEW.value) NOT IN ('normal', '?', '');
END;

-- A row that comes with no number goes after the game's others, in the place of any that says nothing.
CREATE TRIGGER IF NOT EXISTS rankfile_tag_number BEFORE INSERT ON game_tag
WHEN NEW.number IS NULL
BEGIN
    DELETE FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name) AND trim(value) IN ('', '?', '-');
    INSERT INTO game_tag SELECT NEW.game_id, coalesce(max(number), 0) + 1, NEW.name, NEW.value
    FROM game_tag WHERE game_id = NEW.game_id;
    SELECT RAISE(IGNORE);
END;

-- REPLACE fires no trigger for the row that it deletes.
CREATE TRIGGER IF NOT EXISTS rankfile_tag_displaced BEFORE INSERT ON game_tag
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    INSERT INTO rankfile_retracted SELECT game_id, NULL, name, value FROM game_tag WHERE (game_id, number) = (NEW.game_id, NEW.number);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_tag_insert AFTER INSERT ON game_tag
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT RAISE(ABORT, 'the game has a tag of that name already: UPDATE it')
    FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name) AND number <> NEW.number;
    INSERT INTO rankfile_tagged VALUES (NEW.game_id, NEW.number, NEW.name, NEW.value);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_tag_update AFTER UPDATE ON game_tag
WHEN NOT EXISTS (SELECT 1 FROM own_write)
 AND (NEW.game_id, NEW.number, NEW.name, NEW.value) IS NOT (OLD.game_id, OLD.number, OLD.name, OLD.value)
BEGIN
    SELECT RAISE(ABORT, 'a tag cannot be moved to another game') WHERE NEW.game_id <> OLD.game_id;
    SELECT RAISE(ABORT, 'the game has a tag of that name already: UPDATE it')
    FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name) AND number <> NEW.number AND name <> OLD.name;
    INSERT INTO rankfile_tagged VALUES (NEW.game_id, NEW.number, NEW.name, NEW.value);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_tag_replaced AFTER UPDATE OF name, value ON game_tag
WHEN (NEW.name, NEW.value) <> (OLD.name, OLD.value) AND OLD.name <> 'Result'
BEGIN
    INSERT INTO rankfile_retracted VALUES (OLD.game_id, NULL, OLD.name, OLD.value);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_tag_delete AFTER DELETE ON game_tag
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND OLD.game_id IN (SELECT id FROM game)
BEGIN
    INSERT INTO rankfile_retracted VALUES (OLD.game_id, NULL, OLD.name, OLD.value);
    INSERT INTO rankfile_corrected VALUES (OLD.game_id);
END;


-- ## Comments ############################################################################################

-- Checks a row that has just been written.
CREATE VIEW IF NOT EXISTS rankfile_remarked (game_id, ply, number, kind, text) AS SELECT NULL, NULL, NULL, NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_remarked_call INSTEAD OF INSERT ON rankfile_remarked
BEGIN
    SELECT CASE
        WHEN NEW.game_id NOT IN (SELECT id FROM game) THEN RAISE(ABORT, 'there is no such game')
        WHEN NEW.ply <> 0 AND NOT EXISTS (SELECT 1 FROM move_log WHERE (game_id, ply) = (NEW.game_id, NEW.ply))
                          AND NOT EXISTS (SELECT 1 FROM undone_ply WHERE (game_id, ply) = (NEW.game_id, NEW.ply))
            THEN RAISE(ABORT, 'the game has no such ply: see game.plies')
        WHEN typeof(NEW.number) <> 'integer' OR NEW.number < 1 THEN RAISE(ABORT, 'a ply''s rows are numbered from 1')
        WHEN NEW.kind NOT IN ('comment', 'glyph', 'side line')
            THEN RAISE(ABORT, 'kind is ''comment'', ''glyph'' or ''side line''')
        WHEN typeof(NEW.text) <> 'text' OR length(trim(NEW.text)) NOT BETWEEN 1 AND 100000
            THEN RAISE(ABORT, 'text must have from 1 to 100000 characters')
        WHEN NEW.kind = 'glyph' AND NEW.text <> '$' || (CAST(substr(NEW.text, 2) AS INTEGER) & 255)
            THEN RAISE(ABORT, 'a glyph is from $0 to $255: $1 is !, $2 ?, $3 !!, $4 ??, $5 !? and $6 ?!')
        WHEN NEW.kind = 'side line' AND NEW.ply = 0 THEN RAISE(ABORT, 'a side line replaces a move, so its ply is 1 or more')
    END;
    INSERT INTO rankfile_corrected VALUES (NEW.game_id);
END;

-- A row that comes with no number goes after the ply's others, and one with no kind is a comment.
CREATE TRIGGER IF NOT EXISTS rankfile_comment_number BEFORE INSERT ON move_comment
WHEN NEW.number IS NULL OR NEW.kind IS NULL
BEGIN
    INSERT INTO move_comment
    SELECT NEW.game_id, NEW.ply, coalesce(NEW.number, max(number) + 1, 1), coalesce(NEW.kind, 'comment'), NEW.text
    FROM move_comment WHERE (game_id, ply) = (NEW.game_id, NEW.ply);
    SELECT RAISE(IGNORE);
END;

-- REPLACE fires no trigger for the row that it deletes.
CREATE TRIGGER IF NOT EXISTS rankfile_comment_displaced BEFORE INSERT ON move_comment
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    INSERT INTO rankfile_retracted SELECT game_id, ply, kind, text FROM move_comment WHERE (game_id, ply, number) = (NEW.game_id, NEW.ply, NEW.number);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_comment_insert AFTER INSERT ON move_comment
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    INSERT INTO rankfile_remarked VALUES (NEW.game_id, NEW.ply, NEW.number, NEW.kind, NEW.text);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_comment_update AFTER UPDATE ON move_comment
WHEN NOT EXISTS (SELECT 1 FROM own_write)
 AND (NEW.game_id, NEW.ply, NEW.number, NEW.kind, NEW.text) IS NOT (OLD.game_id, OLD.ply, OLD.number, OLD.kind, OLD.text)
BEGIN
    INSERT INTO rankfile_remarked VALUES (NEW.game_id, NEW.ply, NEW.number, NEW.kind, NEW.text);
    INSERT INTO rankfile_retracted VALUES (OLD.game_id, OLD.ply, OLD.kind, OLD.text);
    INSERT INTO rankfile_corrected SELECT OLD.game_id WHERE NEW.game_id <> OLD.game_id;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_comment_delete AFTER DELETE ON move_comment
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND OLD.game_id IN (SELECT id FROM game)
BEGIN
    INSERT INTO rankfile_retracted VALUES (OLD.game_id, OLD.ply, OLD.kind, OLD.text);
    INSERT INTO rankfile_corrected VALUES (OLD.game_id);
END;


-- ## The list of games ###################################################################################

CREATE VIEW IF NOT EXISTS rankfile_set_result (game_id, result, termination) AS SELECT NULL, NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_set_result_call INSTEAD OF INSERT ON rankfile_set_result
BEGIN
    UPDATE game SET termination = coalesce(NEW.termination, termination), winner = CASE
        WHEN coalesce(NEW.result, '*') = '*' THEN NULL
        WHEN NEW.result IN ('1/2-1/2', '½-½', 'draw') THEN 'draw'
        ELSE coalesce((SELECT side_name FROM player
                       WHERE game_id = id AND (side_name = NEW.result OR (seat, NEW.result) IN (VALUES (1, '1-0'), (2, '0-1')))),
                      RAISE(ABORT, 'a result is 1-0, 0-1, 1/2-1/2, or * for a game that goes on')) END
    WHERE id = NEW.game_id;
END;

-- Takes PGN's form too. A game keeps its time of day for as long as its day stays.
CREATE VIEW IF NOT EXISTS rankfile_set_date (game_id, day) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_set_date_call INSTEAD OF INSERT ON rankfile_set_date
BEGIN
    UPDATE game SET started_at = given.day
    FROM (SELECT nullif(rtrim(replace(NEW.day, '.', '-'), '-?'), '') AS day) AS given
    WHERE id = NEW.game_id AND given.day IS NOT (SELECT date FROM game_list WHERE id = NEW.game_id);
END;

CREATE VIEW IF NOT EXISTS rankfile_set_tag (game_id, name, value) AS SELECT NULL, NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_set_tag_call INSTEAD OF INSERT ON rankfile_set_tag
BEGIN
    DELETE FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name)
       AND (NEW.value IS NULL OR number > (SELECT min(number) FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name)));
    UPDATE game_tag SET value = NEW.value WHERE (game_id, name) = (NEW.game_id, NEW.name);
    INSERT INTO game_tag (game_id, name, value) SELECT NEW.game_id, NEW.name, NEW.value
    WHERE NEW.value NOT NULL AND NOT EXISTS (SELECT 1 FROM game_tag WHERE (game_id, name) = (NEW.game_id, NEW.name));
END;

CREATE TRIGGER IF NOT EXISTS rankfile_game_list_update INSTEAD OF UPDATE ON game_list
BEGIN
    SELECT RAISE(ABORT, 'id, variant and plies cannot be written in game_list: they follow from rankfile new, move and undo')
    WHERE (NEW.id, NEW.variant, NEW.plies) IS NOT (OLD.id, OLD.variant, OLD.plies);
    UPDATE player SET name = NEW.white WHERE (game_id, seat) = (OLD.id, 1) AND NEW.white IS NOT OLD.white;
    UPDATE player SET name = NEW.black WHERE (game_id, seat) = (OLD.id, 2) AND NEW.black IS NOT OLD.black;
    INSERT INTO rankfile_set_result SELECT OLD.id, NEW.result, NEW.termination WHERE NEW.result IS NOT OLD.result;
    UPDATE game SET winner = NEW.winner, termination = NEW.termination
    WHERE id = OLD.id AND NEW.result IS OLD.result AND (NEW.winner, NEW.termination) IS NOT (OLD.winner, OLD.termination);
    INSERT INTO rankfile_set_date SELECT OLD.id, NEW.date WHERE NEW.date IS NOT OLD.date;
    INSERT INTO rankfile_set_tag
    SELECT OLD.id, 'Event', NEW.event WHERE NEW.event IS NOT OLD.event
    UNION ALL SELECT OLD.id, 'Site', NEW.site WHERE NEW.site IS NOT OLD.site
    UNION ALL SELECT OLD.id, 'Round', NEW.round WHERE NEW.round IS NOT OLD.round
    UNION ALL SELECT OLD.id, 'WhiteElo', NEW.white_elo WHERE NEW.white_elo IS NOT OLD.white_elo
    UNION ALL SELECT OLD.id, 'BlackElo', NEW.black_elo WHERE NEW.black_elo IS NOT OLD.black_elo
    UNION ALL SELECT OLD.id, 'ECO', NEW.eco WHERE NEW.eco IS NOT OLD.eco
    UNION ALL SELECT OLD.id, 'Opening', NEW.opening WHERE NEW.opening IS NOT OLD.opening
    UNION ALL SELECT OLD.id, 'TimeControl', NEW.time_control WHERE NEW.time_control IS NOT OLD.time_control;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_game_list_delete INSTEAD OF DELETE ON game_list
BEGIN
    DELETE FROM game WHERE id = OLD.id;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_game_list_no_insert INSTEAD OF INSERT ON game_list
BEGIN
    SELECT RAISE(ABORT, 'only rankfile can add a game: use rankfile new or rankfile import');
END;


-- ## Openings ############################################################################################

-- Checks a row that has just been written or deleted. rankfile matches the games again when it next looks.
CREATE VIEW IF NOT EXISTS rankfile_opening_changed (name, moves) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER IF NOT EXISTS rankfile_opening_changed_call INSTEAD OF INSERT ON rankfile_opening_changed
BEGIN
    SELECT RAISE(ABORT, 'an opening needs a name, and its moves as text of at most 10000 characters')
    WHERE typeof(NEW.name) <> 'text' OR typeof(NEW.moves) <> 'text' OR trim(NEW.name) = ''
       OR length(trim(NEW.moves)) NOT BETWEEN 1 AND 10000;
    INSERT INTO rankfile_due SELECT 'openings' WHERE 'openings' NOT IN rankfile_due;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_opening_insert AFTER INSERT ON opening
BEGIN
    INSERT INTO rankfile_opening_changed VALUES (NEW.name, NEW.moves);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_opening_update AFTER UPDATE ON opening
BEGIN
    INSERT INTO rankfile_opening_changed VALUES (NEW.name, NEW.moves);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_opening_delete AFTER DELETE ON opening
BEGIN
    INSERT INTO rankfile_opening_changed VALUES (OLD.name, OLD.moves);
END;
