-- The step from format 1 to format 2.

CREATE TABLE rankfile_lost (name TEXT NOT NULL, noticed_at REAL NOT NULL DEFAULT (julianday('now')));
CREATE TABLE rankfile_set_up (game_id INTEGER NOT NULL, finished_id INTEGER, undone_fen TEXT);

-- An edit no longer reopens a finished game. Another program may have dropped the table for that.
CREATE TABLE IF NOT EXISTS reopened_result (game_id, plies, winner, termination);
CREATE TABLE rankfile_former_result (
    game_id     INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    plies       INTEGER NOT NULL,
    winner      TEXT NOT NULL,
    termination TEXT NOT NULL
);
INSERT INTO rankfile_former_result SELECT game_id, plies, winner, termination FROM reopened_result;
DROP TABLE reopened_result;

-- Games are told apart in another way. The digests are worked out again at the next import.
DROP TABLE IF EXISTS game_digest;
CREATE TABLE game_digest (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    digest  BLOB NOT NULL,
    line    INTEGER NOT NULL,
    players INTEGER NOT NULL
);
CREATE TABLE rankfile_former_digest (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    digest  BLOB NOT NULL,
    PRIMARY KEY (game_id, digest)
) WITHOUT ROWID;

-- An imported game that ends in mate is over, though its record said `*`.
UPDATE game SET termination = 'checkmate', winner = mate.side_name
FROM (SELECT id, side_name FROM game
      JOIN move_log ON (move_log.game_id, ply) = (id, plies)
      JOIN player USING (game_id, side)
      WHERE winner IS NULL AND san GLOB '*#' AND (SELECT count(*) FROM player WHERE game_id = id) = 2) AS mate
WHERE game.id = mate.id;

-- Black's mating move was scored as a mate still to come.
UPDATE move_log SET score = -99999 WHERE score = -99998 AND san GLOB '*#';

-- chess.com's sentences were taken whole for the ending.
UPDATE game SET termination = meant.column2
FROM (VALUES ('* won by resignation', 'resignation'), ('* won on time', 'time forfeit'),
             ('* won - game abandoned', 'abandoned'), ('game drawn by agreement', 'agreement'),
             ('game drawn by repetition', 'repetition'), ('game drawn by 50-move rule', 'fifty moves'),
             ('game drawn by insufficient material', 'dead material'),
             ('game drawn by timeout vs insufficient material', 'time forfeit')) AS meant
WHERE termination GLOB meant.column1;

-- ChessBase's hundredths were taken for pawns. If another program has dropped the comments that show
-- it, their table is put back as it would be later.
INSERT INTO rankfile_lost (name) SELECT 'move_comment' WHERE 'move_comment' NOT IN (SELECT name FROM sqlite_schema);
CREATE TABLE IF NOT EXISTS move_comment (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, ply, number)
) WITHOUT ROWID;
UPDATE move_log SET score = score / 100
WHERE (game_id, ply) IN (SELECT game_id, ply FROM move_comment JOIN move_log AS logged USING (game_id, ply)
                         WHERE logged.score % 100 = 0 AND instr(text, '[%eval ' || (logged.score / 100) || ','));

-- `reach` knows of teams and of screens now.
DROP VIEW IF EXISTS reach;
CREATE TABLE rankfile_no_screen (rule INTEGER NOT NULL, cell TEXT NOT NULL, PRIMARY KEY (rule, cell)) WITHOUT ROWID;
CREATE TABLE rankfile_ally (side TEXT NOT NULL, ally TEXT NOT NULL, PRIMARY KEY (side, ally)) WITHOUT ROWID;

-- Every position, the openings, corrections and commands. rankfile replays the games to fill these.
CREATE TABLE rankfile_retracted (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER,
    kind    TEXT NOT NULL,
    text    TEXT NOT NULL
);
CREATE TABLE rankfile_corrected (game_id INTEGER NOT NULL);
CREATE TABLE rankfile_due (job TEXT NOT NULL);
CREATE TABLE opening (
    variant TEXT NOT NULL,
    eco     TEXT,
    name    TEXT NOT NULL,
    moves   TEXT NOT NULL
);
CREATE TABLE rankfile_opening_line (
    variant TEXT NOT NULL,
    moves   TEXT NOT NULL,
    key     INTEGER,
    problem TEXT,
    PRIMARY KEY (variant, moves)
) WITHOUT ROWID;
CREATE TABLE rankfile_game_opening (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    key     INTEGER NOT NULL
);
CREATE TABLE rankfile_stays (
    game_id      INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    side         TEXT NOT NULL,
    piece        TEXT NOT NULL,
    state        TEXT NOT NULL,
    game_file_id INTEGER NOT NULL,
    health       INTEGER NOT NULL,
    base         INTEGER NOT NULL,
    stays        TEXT,
    wounds       TEXT,
    counts       TEXT,
    PRIMARY KEY (game_id, side, piece, state)
) WITHOUT ROWID;
CREATE TABLE rankfile_cell (
    game_file_id INTEGER NOT NULL REFERENCES game_file ON DELETE CASCADE,
    square       TEXT NOT NULL,
    rank         INTEGER NOT NULL,
    file         TEXT NOT NULL,
    PRIMARY KEY (game_file_id, square)
) WITHOUT ROWID;
CREATE TABLE rankfile_rank (
    game_file_id INTEGER NOT NULL REFERENCES game_file ON DELETE CASCADE,
    rank         INTEGER NOT NULL,
    cells        TEXT NOT NULL,
    PRIMARY KEY (game_file_id, rank DESC)
) WITHOUT ROWID;
CREATE TABLE rankfile_ply (ply INTEGER PRIMARY KEY);
CREATE TABLE command_request (
    command TEXT NOT NULL,
    status  TEXT NOT NULL DEFAULT 'pending',
    error   TEXT,
    id      INTEGER PRIMARY KEY
);
CREATE TABLE rankfile_new_moves (piece TEXT NOT NULL, state TEXT NOT NULL, moves TEXT NOT NULL);
INSERT INTO rankfile_due VALUES ('stays'), ('openings');

-- The views are made afterwards. A name that the user has taken must fail the step, or theirs would pass for ours.
CREATE VIEW stay AS SELECT 1; DROP VIEW stay;
CREATE VIEW past_square AS SELECT 1; DROP VIEW past_square;
CREATE VIEW past_board AS SELECT 1; DROP VIEW past_board;
CREATE VIEW material AS SELECT 1; DROP VIEW material;
CREATE VIEW game_list AS SELECT 1; DROP VIEW game_list;
CREATE VIEW bad_opening AS SELECT 1; DROP VIEW bad_opening;

-- A player who was renamed kept the old name in a tag.
INSERT INTO rankfile_lost (name) SELECT 'game_tag' WHERE 'game_tag' NOT IN (SELECT name FROM sqlite_schema);
CREATE TABLE IF NOT EXISTS game_tag (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    name    TEXT NOT NULL,
    value   TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TEMP TABLE outdated AS
SELECT * FROM (SELECT game_id, min(number) AS number, tag.name, value, player.name AS now
               FROM player
               JOIN (VALUES (1, 'White'), (2, 'Black'), (3, 'Red'), (4, 'Blue'), (5, 'Green'), (6, 'Violet')) ON column1 = seat
               JOIN game_tag AS tag USING (game_id) WHERE tag.name = column2 GROUP BY game_id, seat)
WHERE trim(value) <> now AND NOT (now = '?' AND trim(value) = '');
INSERT INTO rankfile_retracted SELECT game_id, NULL, name, value FROM outdated;
UPDATE game_tag SET value = now FROM outdated WHERE (game_tag.game_id, game_tag.number) = (outdated.game_id, outdated.number);
DROP TABLE outdated;

-- A review says what is wrong with a move.
INSERT INTO rankfile_lost (name) SELECT 'move_review' WHERE 'move_review' NOT IN (SELECT name FROM sqlite_schema);
CREATE TABLE IF NOT EXISTS move_review (
    game_id    INTEGER NOT NULL,
    ply        INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    best_score INTEGER NOT NULL,
    loss       INTEGER NOT NULL,
    judgement  TEXT,
    best_move  TEXT NOT NULL,
    best_san   TEXT NOT NULL,
    best_line  TEXT NOT NULL,
    level      INTEGER NOT NULL,
    PRIMARY KEY (game_id, ply),
    FOREIGN KEY (game_id, ply) REFERENCES move_log ON DELETE CASCADE
) WITHOUT ROWID;
ALTER TABLE move_review ADD COLUMN reason TEXT;

-- A candidate has one more term. Another program may have dropped the table.
CREATE TABLE IF NOT EXISTS candidate (
    place       INTEGER PRIMARY KEY,
    move        TEXT NOT NULL,
    san         TEXT NOT NULL,
    chosen      INTEGER NOT NULL,
    score       INTEGER NOT NULL,
    bound       TEXT NOT NULL,
    depth       INTEGER NOT NULL,
    material    INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    mobility    INTEGER NOT NULL,
    danger      INTEGER NOT NULL,
    king_safety INTEGER NOT NULL,
    pawns       INTEGER NOT NULL,
    game_id     INTEGER NOT NULL,
    ply         INTEGER NOT NULL
);
ALTER TABLE candidate ADD COLUMN learned INTEGER NOT NULL DEFAULT 0;

CREATE TABLE puzzle (
    id       INTEGER PRIMARY KEY,
    game_id  INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply      INTEGER NOT NULL,  -- how many plies lead to the position, as in past_board
    fen      TEXT NOT NULL,
    solution TEXT NOT NULL,     -- in coordinates
    line     TEXT NOT NULL,     -- the solution and the play expected after it, in SAN
    tries    INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    streak   INTEGER NOT NULL DEFAULT 0,  -- how often it has been solved since it was last failed
    due_at   TEXT,              -- when one that was failed comes back: RFC 3339, in UTC
    UNIQUE (game_id, ply)
);
