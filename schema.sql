-- The fixed part of a rankfile database. docs/sql.md is the user's reference.
--
-- The rest is in src/store: board*.sql go with the `board` table, whose columns depend on the game;
-- corrections.sql has the triggers by which a stored game is corrected; and schema.rs has those that keep
-- other programs from writing the read-only tables.
--
-- The stock sqlite3 shell must be able to use all of this, so nothing here may need a custom function or
-- be newer than SQLite 3.40. Every statement can be run twice: that is how a dropped object comes back.
--
-- Any change here, but to a comment, makes a new format and needs a step: see docs/formats.md. The name of
-- each trigger and index begins with `rankfile_`, by which an upgrade tells them from a user's. So does
-- that of any new table of rankfile's own, as a user may have taken any other name.
--
-- Throughout, `side` is a side's code ('W'), `piece` a piece's name ('Rook'), and `state` its state
-- ('NE'), or '' if it has none.


-- ## Every game ##########################################################################################

-- One row, with a random number that this database shares only with its copies.
CREATE TABLE IF NOT EXISTS lineage (id INTEGER NOT NULL);

-- A row for each time that a dropped table was put back empty, if its rows cannot be worked out again.
-- A backup from before that may have them still, so it is not replaced.
CREATE TABLE IF NOT EXISTS rankfile_lost (name TEXT NOT NULL, noticed_at REAL NOT NULL DEFAULT (julianday('now')));

-- The text of each game file that has been played, once, so that a game outlives changes to its file.
CREATE TABLE IF NOT EXISTS game_file (
    id   INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,  -- SHA-256 of the text, in hexadecimal
    text TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS game (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,  -- a deleted game's number is never used again
    variant      TEXT NOT NULL,
    winner       TEXT,  -- a side's name ('White') or 'draw'; NULL while the game goes on
    termination  TEXT,  -- 'checkmate', 'resignation', 'agreement', ...; 'unknown' if a record gave only the result
    start_fen    TEXT NOT NULL,
    started_at   TEXT,  -- RFC 3339, in UTC; for an imported game, what is known of its date: '1858-11-02', '1950'
    game_file_id INTEGER NOT NULL REFERENCES game_file,
    path         TEXT,  -- where the game file was; NULL for a built-in game, or one that came with its rules
    plies        INTEGER NOT NULL  -- how many rows it has in move_log
);

CREATE INDEX IF NOT EXISTS rankfile_game_by_file ON game (game_file_id, variant);

-- What else is known of a game, such as its tags in PGN. One that repeats a name, the date or the result
-- is kept in step with `player` and `game`.
CREATE TABLE IF NOT EXISTS game_tag (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    number  INTEGER NOT NULL,  -- counts a game's tags from 1
    name    TEXT NOT NULL,
    value   TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS player (
    game_id     INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    side        TEXT NOT NULL,
    name        TEXT NOT NULL,
    level       INTEGER,           -- the computer's level; NULL for anyone else
    side_name   TEXT NOT NULL,     -- 'White', as in game.winner
    seat        INTEGER NOT NULL,  -- 1 for the first side
    out         INTEGER NOT NULL,  -- 1 once the side is out of the game
    losses_left INTEGER,           -- under decimation, how many more losses put it out
    engine      TEXT,              -- the name of an outside engine in the user's settings
    PRIMARY KEY (game_id, seat)
);  -- not WITHOUT ROWID: with this key, the integrity check of SQLite 3.40 would report NULLs that aren't there

-- A row per move, pass, edit, or resignation that others play on from.
-- The position after a move is not stored: replaying the log gives it.
CREATE TABLE IF NOT EXISTS move_log (
    game_id      INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply          INTEGER NOT NULL,  -- counts a game's rows from 1
    turn         INTEGER NOT NULL,  -- the move number, as on a score sheet
    kind         TEXT NOT NULL,     -- 'move', 'pass', 'edit' or 'resign'
    side         TEXT NOT NULL,     -- who moved or resigned; after an edit, who is to move
    move         TEXT,              -- in coordinates; NULL for an edit or a resignation
    san          TEXT,
    piece        TEXT,
    origin       TEXT,              -- NULL for a drop
    target       TEXT,
    becomes      TEXT,              -- what the piece turned into
    captured     TEXT,              -- the victims' names, with commas between them
    score        INTEGER,           -- the computer's, in hundredths of a pawn, from the first side's view;
                                    -- with more than two sides, from the mover's
    played_at    TEXT,              -- RFC 3339, in UTC
    setup        TEXT,              -- the FEN that an edit set up; NULL for a move
    repelled     INTEGER,           -- 1 if the piece stayed on its origin because its target survived
    cost         INTEGER,           -- in move points
    reason       TEXT,              -- why the computer chose its move, or why a side had to resign
    time_left_ms INTEGER,           -- on the mover's clock afterwards
    PRIMARY KEY (game_id, ply)
) WITHOUT ROWID;

-- What a move did besides moving: a row for each piece that it touched.
CREATE TABLE IF NOT EXISTS move_effect (
    game_id     INTEGER NOT NULL,
    ply         INTEGER NOT NULL,
    number      INTEGER NOT NULL,  -- counts a move's effects from 1
    kind        TEXT NOT NULL,     -- 'capture', 'wound', 'heal', 'remove', 'displace', 'change' or 'retire';
                                   -- in a Zillions game also 'convert' and 'create'
    side        TEXT NOT NULL,
    piece       TEXT NOT NULL,
    state       TEXT NOT NULL,
    square      TEXT,              -- where the piece stood; NULL for one in hand
    destination TEXT,              -- where a displaced piece went
    becomes     TEXT,              -- what a changed piece is now, or a converted piece's side
    amount      INTEGER,           -- the health lost by a capture or a wound, or gained by a heal
    health      INTEGER NOT NULL,  -- the piece's health afterwards; 0 if it has left the board
    PRIMARY KEY (game_id, ply, number),
    FOREIGN KEY (game_id, ply) REFERENCES move_log ON DELETE CASCADE
) WITHOUT ROWID;

-- What a record says of a ply. An undone ply keeps its rows for as long as it can be redone.
CREATE TABLE IF NOT EXISTS move_comment (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER NOT NULL,  -- 0 for what comes before the first move
    number  INTEGER NOT NULL,  -- counts a ply's rows from 1, in the order in which they were written
    kind    TEXT NOT NULL,     -- 'comment', 'glyph' or 'side line'
    text    TEXT NOT NULL,     -- the words; a glyph such as '$1'; or the moves that could replace the ply, in PGN
    PRIMARY KEY (game_id, ply, number)
) WITHOUT ROWID;

-- Plies that were undone, kept until another is played. The columns mean what they do in move_log.
CREATE TABLE IF NOT EXISTS undone_ply (
    game_id      INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply          INTEGER NOT NULL,
    move         TEXT,
    score        INTEGER,
    played_at    TEXT,
    setup        TEXT,
    resigner     TEXT,  -- the side, for a resignation
    reason       TEXT,
    time_left_ms INTEGER,
    PRIMARY KEY (game_id, ply)
) WITHOUT ROWID;

-- A result that was taken back, kept as undone plies are. It follows the last of them.
CREATE TABLE IF NOT EXISTS undone_result (
    game_id     INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    winner      TEXT NOT NULL,
    termination TEXT NOT NULL
);

-- How the current game is tied to another by a position that was set up on a finished game's board.
-- At most one row, which goes when the current game moves on or another is opened.
CREATE TABLE IF NOT EXISTS rankfile_set_up (
    game_id     INTEGER NOT NULL,  -- the current game
    finished_id INTEGER,           -- while its start is being set up, the finished game that undo goes back to
    undone_fen  TEXT               -- once undo has gone back to it, the position that redo sets up again
);

-- In format 1 an edit reopened a finished game. These are the results that such games had before, kept
-- for the user to look up. Only the upgrade writes rows.
CREATE TABLE IF NOT EXISTS rankfile_former_result (
    game_id     INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    plies       INTEGER NOT NULL,  -- how many came before the edit
    winner      TEXT NOT NULL,
    termination TEXT NOT NULL
);

-- A row for each game that has clocks. What a side has left is in its last row of move_log.
CREATE TABLE IF NOT EXISTS clock (
    game_id      INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    base_ms      INTEGER NOT NULL,  -- what each side starts with
    increment_ms INTEGER NOT NULL,  -- what each turn adds
    byoyomi_ms   INTEGER NOT NULL,  -- what each move may take once the rest is gone
    used_ms      INTEGER NOT NULL   -- on the move in progress, when that was last noted
);

-- What the computer made of each move when it reviewed the game. Scores are as in move_log.
CREATE TABLE IF NOT EXISTS move_review (
    game_id    INTEGER NOT NULL,
    ply        INTEGER NOT NULL,
    score      INTEGER NOT NULL,  -- after the move that was played
    best_score INTEGER NOT NULL,  -- after the best move
    loss       INTEGER NOT NULL,  -- what the mover gave up; no lead counts for more than ten pawns
    judgement  TEXT,              -- 'inaccuracy', 'mistake' or 'blunder'; NULL for a sound move
    best_move  TEXT NOT NULL,     -- in coordinates
    best_san   TEXT NOT NULL,
    best_line  TEXT NOT NULL,     -- the best move and the play expected after it, in SAN
    level      INTEGER NOT NULL,  -- how hard the computer looked
    reason     TEXT,              -- with a judgement, what is wrong with the move
    PRIMARY KEY (game_id, ply),
    FOREIGN KEY (game_id, ply) REFERENCES move_log ON DELETE CASCADE
) WITHOUT ROWID;

-- How each side played, in each game that has been reviewed.
CREATE VIEW IF NOT EXISTS review AS
SELECT game_id, side, count(*) AS moves, CAST(round(avg(loss)) AS INTEGER) AS average_loss,
       sum(judgement IS 'inaccuracy') AS inaccuracies, sum(judgement IS 'mistake') AS mistakes,
       sum(judgement IS 'blunder') AS blunders
FROM move_review CROSS JOIN move_log USING (game_id, ply)
GROUP BY game_id, side;

-- Positions to practise, in which one move was clearly best and was missed.
CREATE TABLE IF NOT EXISTS puzzle (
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

-- The orders and filters of the list of games.
CREATE INDEX IF NOT EXISTS rankfile_game_by_variant ON game (variant);
CREATE INDEX IF NOT EXISTS rankfile_game_by_winner ON game (winner);
CREATE INDEX IF NOT EXISTS rankfile_game_by_date ON game (started_at);
CREATE INDEX IF NOT EXISTS rankfile_player_by_name ON player (seat, name COLLATE NOCASE, game_id);
CREATE INDEX IF NOT EXISTS rankfile_game_by_length ON game (plies);

-- Which games reached which positions, packed as src/store/index.rs describes.
CREATE TABLE IF NOT EXISTS position_index (
    bucket   INTEGER PRIMARY KEY,
    postings BLOB NOT NULL
);

-- The hashes by which an import finds the game that it has a copy of. Each takes in the variant and the start.
CREATE TABLE IF NOT EXISTS game_digest (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    digest  BLOB NOT NULL,     -- of the moves, the ending, the players and the tags
    line    INTEGER NOT NULL,  -- of the moves
    players INTEGER NOT NULL   -- of the players' names
);

-- The digests that a game had before it was corrected, so that an old copy does not undo that.
CREATE TABLE IF NOT EXISTS rankfile_former_digest (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    digest  BLOB NOT NULL,
    PRIMARY KEY (game_id, digest)
) WITHOUT ROWID;

-- What the user has corrected or deleted, so that an old copy does not bring it back.
CREATE TABLE IF NOT EXISTS rankfile_retracted (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER,        -- NULL for a tag, and for a name, a date or a result, which go by their tags
    kind    TEXT NOT NULL,  -- as in move_comment, or a tag's name
    text    TEXT NOT NULL
);

CREATE INDEX IF NOT EXISTS rankfile_retracted_by_game ON rankfile_retracted (game_id);

-- The games that other programs have corrected or deleted since rankfile last looked.
CREATE TABLE IF NOT EXISTS rankfile_corrected (game_id INTEGER NOT NULL);

-- What must be worked out anew for every game: 'stays' or 'openings'.
CREATE TABLE IF NOT EXISTS rankfile_due (job TEXT NOT NULL);


-- ## Openings and the list of games ######################################################################

-- A game has the name of the last position in it that has one. Of two names for a position, the later holds.
CREATE TABLE IF NOT EXISTS opening (
    variant TEXT NOT NULL,
    eco     TEXT,
    name    TEXT NOT NULL,
    moves   TEXT NOT NULL  -- from the start, as in PGN
);

CREATE INDEX IF NOT EXISTS rankfile_opening_by_moves ON opening (variant, moves);

-- Where the moves of an opening lead. They are played once a game of their variant is stored.
CREATE TABLE IF NOT EXISTS rankfile_opening_line (
    variant TEXT NOT NULL,
    moves   TEXT NOT NULL,
    key     INTEGER,  -- the position's hash
    problem TEXT,     -- or why they cannot be played
    PRIMARY KEY (variant, moves)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS rankfile_opening_line_by_key ON rankfile_opening_line (variant, key);

-- The last position of each game that has a name.
CREATE TABLE IF NOT EXISTS rankfile_game_opening (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    key     INTEGER NOT NULL
);

CREATE VIEW IF NOT EXISTS rankfile_named_position AS
SELECT variant, key, opening.rowid AS place, eco, name
FROM rankfile_opening_line CROSS JOIN opening USING (variant, moves);

CREATE VIEW IF NOT EXISTS bad_opening AS
SELECT opening.*, problem FROM rankfile_opening_line CROSS JOIN opening USING (variant, moves) WHERE problem NOT NULL;

-- The tags that say something.
CREATE VIEW IF NOT EXISTS rankfile_fact AS SELECT * FROM game_tag WHERE trim(value) NOT IN ('', '?', '-');

-- A row for each game. What is not known is NULL. A game's own tags prevail over the opening that it matches.
CREATE VIEW IF NOT EXISTS game_list AS
SELECT id, variant,
       (SELECT name FROM player WHERE game_id = id AND seat = 1) AS white,
       (SELECT name FROM player WHERE game_id = id AND seat = 2) AS black,
       CASE WHEN winner IS NULL THEN '*'
            WHEN winner = 'draw' THEN '1/2-1/2'
            ELSE (SELECT CASE seat WHEN 1 THEN '1-0' WHEN 2 THEN '0-1' ELSE winner END
                  FROM player WHERE game_id = id AND side_name = winner) END AS result,
       iif(length(started_at) > 10, date(started_at, 'localtime'), started_at) AS date,
       (SELECT value FROM rankfile_fact WHERE game_id = id AND name = 'Event') AS event,
       (SELECT value FROM rankfile_fact WHERE game_id = id AND name = 'Site') AS site,
       (SELECT iif(value GLOB '*[^0-9]*' OR length(value) > 9, value, CAST(value AS INTEGER))
        FROM rankfile_fact WHERE game_id = id AND name = 'Round') AS round,
       CAST((SELECT nullif(CAST(value AS INTEGER), 0) FROM game_tag WHERE game_id = id AND name = 'WhiteElo') AS INTEGER) AS white_elo,
       CAST((SELECT nullif(CAST(value AS INTEGER), 0) FROM game_tag WHERE game_id = id AND name = 'BlackElo') AS INTEGER) AS black_elo,
       coalesce((SELECT value FROM rankfile_fact WHERE game_id = id AND name = 'ECO'),
                (SELECT eco FROM rankfile_named_position AS named
                 WHERE (named.variant, named.key) = (game.variant, reached.key) ORDER BY place DESC)) AS eco,
       coalesce((SELECT value FROM rankfile_fact WHERE game_id = id AND name = 'Opening'),
                (SELECT name FROM rankfile_named_position AS named
                 WHERE (named.variant, named.key) = (game.variant, reached.key) ORDER BY place DESC)) AS opening,
       coalesce((SELECT value FROM rankfile_fact WHERE game_id = id AND name = 'TimeControl'),
                (SELECT format('%g+%g', base_ms / 1000.0, increment_ms / 1000.0)
                        || iif(byoyomi_ms, format(' byoyomi %g', byoyomi_ms / 1000.0), '')
                 FROM clock WHERE game_id = id)) AS time_control,
       plies, winner, termination
FROM game NOT INDEXED  -- so that the games come in order of id
LEFT JOIN rankfile_game_opening AS reached ON reached.game_id = id;


-- ## Every position ######################################################################################
-- `ply` 0 is a game's start. A row for each stay would make an import twice as slow, so a game has a row
-- for each kind of piece, with JSON objects that the views unpack. A name may come many times in one.
-- In them a *span* is first_ply * base + last_ply, and an *amount* is span * 65536 + a number.

CREATE TABLE IF NOT EXISTS rankfile_stays (
    game_id      INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    side         TEXT NOT NULL,
    piece        TEXT NOT NULL,
    state        TEXT NOT NULL,
    game_file_id INTEGER NOT NULL,
    health       INTEGER NOT NULL,  -- when unhurt
    base         INTEGER NOT NULL,  -- one more than the game's plies
    stays        TEXT,              -- each square where one stood, with the span
    wounds       TEXT,              -- each square where one stood wounded, with the amount of its health
    counts       TEXT,              -- each number that the side had, with the amount in hand; on one row for all states
    PRIMARY KEY (game_id, side, piece, state)
) WITHOUT ROWID;

-- The cells of each stored game's board, as in `grid`.
CREATE TABLE IF NOT EXISTS rankfile_cell (
    game_file_id INTEGER NOT NULL REFERENCES game_file ON DELETE CASCADE,
    square       TEXT NOT NULL,
    rank         INTEGER NOT NULL,
    file         TEXT NOT NULL,
    PRIMARY KEY (game_file_id, square)
) WITHOUT ROWID;

-- Its ranks, as `board` has them when they are empty.
CREATE TABLE IF NOT EXISTS rankfile_rank (
    game_file_id INTEGER NOT NULL REFERENCES game_file ON DELETE CASCADE,
    rank         INTEGER NOT NULL,
    cells        TEXT NOT NULL,  -- a JSON object by file
    PRIMARY KEY (game_file_id, rank DESC)
) WITHOUT ROWID;

-- The numbers from 0 to the plies of the longest game.
CREATE TABLE IF NOT EXISTS rankfile_ply (ply INTEGER PRIMARY KEY);

CREATE VIEW IF NOT EXISTS rankfile_stay AS
SELECT kind.*, it.key AS square, it.value / base AS first_ply, it.value % base AS last_ply,
       (SELECT rank FROM rankfile_cell WHERE (game_file_id, square) = (kind.game_file_id, it.key)) AS rank,
       (SELECT file FROM rankfile_cell WHERE (game_file_id, square) = (kind.game_file_id, it.key)) AS file
FROM rankfile_stays AS kind CROSS JOIN json_each(stays) AS it;

-- A row for each time that a piece stood on a square: after each ply from first_ply to last_ply.
CREATE VIEW IF NOT EXISTS stay AS
SELECT game_id, side, piece, square, first_ply, last_ply, state, rank, file FROM rankfile_stay;

CREATE VIEW IF NOT EXISTS past_square AS
SELECT game_id, ply, square, side, piece,
       coalesce((SELECT value % 65536 FROM json_each(wounds)
                 WHERE key = square AND ply BETWEEN value / 65536 / base AND value / 65536 % base), health) AS health,
       state, rank, file
FROM rankfile_stay CROSS JOIN rankfile_ply ON ply BETWEEN first_ply AND last_ply;

CREATE VIEW IF NOT EXISTS rankfile_count AS
SELECT game_id, side, piece, game_file_id, CAST(key AS INTEGER) AS count, value % 65536 AS in_hand,
       value / 65536 / base AS first_ply, value / 65536 % base AS last_ply
FROM rankfile_stays CROSS JOIN json_each(counts);

-- `count` takes in those in hand. A kind of which a side has none has no row.
CREATE VIEW IF NOT EXISTS material AS
SELECT game_id, ply, side, piece, count, in_hand
FROM rankfile_count CROSS JOIN rankfile_ply ON ply BETWEEN first_ply AND last_ply;

-- A rank's cells go through json_each so that they are worked out once, and not again for each file.
CREATE VIEW IF NOT EXISTS rankfile_past_rank AS
SELECT game.id AS game_id, moment.ply, line.rank, filled.value AS cells
FROM game
CROSS JOIN rankfile_ply AS moment ON moment.ply <= plies
CROSS JOIN rankfile_rank AS line USING (game_file_id)
CROSS JOIN json_each(json_array(json_patch(line.cells, (
    SELECT json_group_object(file, rtrim(side || ' ' || piece || ' ' || state)) FROM stay
    WHERE game_id = game.id AND moment.ply BETWEEN first_ply AND last_ply AND stay.rank = line.rank)))) AS filled;

-- It is made anew with a column for each file of any game that is stored.
CREATE VIEW IF NOT EXISTS past_board AS SELECT game_id, ply, rank FROM rankfile_past_rank;


-- ## The current game's rules ############################################################################
-- These tables are large, so they are rewritten only when the rules change.

-- Which rules they hold, and which version of rankfile compiled them. At most one row.
CREATE TABLE IF NOT EXISTS compiled (
    hash    TEXT NOT NULL,
    rules   TEXT NOT NULL,  -- as in changed_weight
    version TEXT NOT NULL
);

-- Where each cell lies in `board`. A hole has no row.
CREATE TABLE IF NOT EXISTS grid (
    square      TEXT PRIMARY KEY,
    rank        INTEGER NOT NULL,
    file        TEXT NOT NULL,
    coordinates TEXT NOT NULL,  -- a JSON array with a number for each axis of the board, counted from 1
    health      INTEGER,        -- of the piece that stands there; NULL is full health
    UNIQUE (rank, file)
) WITHOUT ROWID;

-- A row for each text that a cell of `board` may hold, 'Open' apart.
CREATE TABLE IF NOT EXISTS piece_kind (
    cell      TEXT PRIMARY KEY,  -- 'B Rook NE'
    side      TEXT NOT NULL,
    piece     TEXT NOT NULL,
    state     TEXT NOT NULL,
    letter    TEXT NOT NULL,
    moves     TEXT NOT NULL,     -- as the game file gives them
    value     INTEGER NOT NULL,  -- in hundredths of a pawn
    royal     INTEGER NOT NULL,
    health    INTEGER NOT NULL,  -- when unhurt
    droppable INTEGER NOT NULL,  -- whether a hand may hold it
    damage    INTEGER NOT NULL,
    healing   INTEGER NOT NULL,
    armour    TEXT NOT NULL,     -- a JSON array, clockwise from its owner's front: eight values, or six on hexagons
    spy       INTEGER NOT NULL   -- whether other sides' pieces take it for a friend
) WITHOUT ROWID;

-- A row for each aura of each piece.
CREATE TABLE IF NOT EXISTS aura (
    piece   TEXT NOT NULL,
    state   TEXT NOT NULL,
    kind    TEXT NOT NULL,     -- 'boost', 'freeze', 'burn' or 'lend'
    whose   TEXT NOT NULL,     -- it touches 'friends', 'enemies' or 'both'
    damage  INTEGER NOT NULL,  -- what a boost adds; it may be negative
    healing INTEGER NOT NULL,
    armour  INTEGER NOT NULL
);

-- Each way in which a piece moves.
CREATE TABLE IF NOT EXISTS move_rule (
    id             INTEGER PRIMARY KEY,
    side           TEXT NOT NULL,
    piece          TEXT NOT NULL,
    state          TEXT NOT NULL,
    label          TEXT NOT NULL,     -- 'move', 'castling', 'swap', ...
    condition      TEXT NOT NULL,     -- what must hold for it to apply, such as 'unmoved'; '' if it always does
    cost           INTEGER NOT NULL,  -- in move points
    multiplier     REAL NOT NULL,     -- scales the piece's damage or healing
    splash         INTEGER NOT NULL,  -- it also hits all within this many steps of its target
    passes_enemies INTEGER,           -- the most that a path goes past, where its steps let it; NULL for no limit
    passes_friends INTEGER
);

-- The pieces that a rule can get past, where that depends on their kind.
CREATE TABLE IF NOT EXISTS passable (
    rule    INTEGER NOT NULL,
    cell    TEXT NOT NULL,
    through INTEGER NOT NULL,  -- it slides through them
    leaps   INTEGER NOT NULL,  -- it takes them by leaping to an empty cell right behind
    takes   INTEGER NOT NULL,  -- it gets past them on a step that `takes`
    PRIMARY KEY (rule, cell)
) WITHOUT ROWID;

-- The pieces that a rule cannot hop over.
CREATE TABLE IF NOT EXISTS rankfile_no_screen (rule INTEGER NOT NULL, cell TEXT NOT NULL, PRIMARY KEY (rule, cell)) WITHOUT ROWID;

-- Each side with each side of its team, itself included.
CREATE TABLE IF NOT EXISTS rankfile_ally (side TEXT NOT NULL, ally TEXT NOT NULL, PRIMARY KEY (side, ally)) WITHOUT ROWID;

-- Every path that a piece could walk from every square. A path is a ray; its steps are in walking order.
-- `stops_on` and `passes` each list some of the words 'empty', 'enemy', 'friend' and 'passant'.
CREATE TABLE IF NOT EXISTS move_table (
    side     TEXT NOT NULL,
    piece    TEXT NOT NULL,
    origin   TEXT NOT NULL,
    ray      INTEGER NOT NULL,  -- counts the paths from this origin from 1
    step     INTEGER NOT NULL,  -- counts along the path from 1
    target   TEXT NOT NULL,
    state    TEXT NOT NULL,
    stops_on TEXT NOT NULL,     -- what the target may hold for a move to end there
    passes   TEXT NOT NULL,     -- what it may hold for the path to go on
    takes    INTEGER NOT NULL,  -- whether a piece passed here is captured
    rule     INTEGER NOT NULL,  -- the row of move_rule that the path belongs to
    PRIMARY KEY (side, piece, state, origin, ray, step)
) WITHOUT ROWID;

-- What the computer weighs a position by, in hundredths of a pawn, before any changes by the user.
CREATE TABLE IF NOT EXISTS usual_weight (
    name    TEXT NOT NULL,
    piece   TEXT NOT NULL,  -- '' for a weight of the whole game
    square  TEXT NOT NULL,  -- '' for any but the weight named 'square'
    term    TEXT NOT NULL,  -- the column of move_score that it counts towards
    opening INTEGER NOT NULL,
    ending  INTEGER NOT NULL,
    PRIMARY KEY (name, piece, square)
) WITHOUT ROWID;

-- The user's changes, for every game with the same rules. Deleting a row undoes one.
CREATE TABLE IF NOT EXISTS changed_weight (
    rules   TEXT NOT NULL,  -- a built-in game's name, as its text may differ between versions; else game_file.hash
    name    TEXT NOT NULL,
    piece   TEXT NOT NULL,
    square  TEXT NOT NULL,
    opening INTEGER NOT NULL,
    ending  INTEGER NOT NULL,
    PRIMARY KEY (rules, name, piece, square)
) WITHOUT ROWID;

-- The weights that the computer plays the current game by.
CREATE VIEW IF NOT EXISTS weight AS
SELECT name, piece, square, term,
       coalesce(changed.opening, usual.opening) AS opening, coalesce(changed.ending, usual.ending) AS ending,
       usual.opening AS usual_opening, usual.ending AS usual_ending
FROM usual_weight AS usual CROSS JOIN compiled
LEFT JOIN changed_weight AS changed USING (rules, name, piece, square);


-- ## The current position ################################################################################

-- Always one row. With no current game, game_id, side_to_move and fen are NULL.
CREATE TABLE IF NOT EXISTS position (
    game_id      INTEGER REFERENCES game,
    side_to_move TEXT,
    fen          TEXT,
    problem      TEXT,                        -- why it cannot be played, or why the last edit was thrown out
    revision     INTEGER NOT NULL DEFAULT 0,  -- raised by every change, so that no stale move lands
    paused       INTEGER NOT NULL DEFAULT 0,  -- 1 while the computer waits to be told to go on
    points_left  INTEGER                      -- the move points that the side to move has left in this turn
);

-- A row for each piece that each side could hold, so that an UPDATE can fill a hand.
CREATE TABLE IF NOT EXISTS hand (
    side  TEXT NOT NULL,
    piece TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (side, piece)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS legal_move (
    move     TEXT PRIMARY KEY,
    san      TEXT NOT NULL,
    piece    TEXT,
    origin   TEXT,
    target   TEXT,
    side     TEXT NOT NULL,
    becomes  TEXT,
    captured TEXT,
    repelled INTEGER,
    cost     INTEGER
) WITHOUT ROWID;

-- What each legal move would do. The columns mean what they do in move_effect.
CREATE TABLE IF NOT EXISTS legal_effect (
    move        TEXT NOT NULL,
    number      INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    side        TEXT NOT NULL,
    piece       TEXT NOT NULL,
    state       TEXT NOT NULL,
    square      TEXT,
    destination TEXT,
    becomes     TEXT,
    amount      INTEGER,
    health      INTEGER NOT NULL,
    PRIMARY KEY (move, number)
) WITHOUT ROWID;

-- A row for each piece that stands in each aura. The other columns mean what they do in aura.
CREATE TABLE IF NOT EXISTS aura_effect (
    origin  TEXT NOT NULL,  -- the square of the piece whose aura it is
    target  TEXT NOT NULL,
    kind    TEXT NOT NULL,
    damage  INTEGER NOT NULL,
    healing INTEGER NOT NULL,
    armour  INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS move_request (
    move   TEXT NOT NULL,                    -- in coordinates or SAN
    status TEXT NOT NULL DEFAULT 'pending',  -- then 'played', 'refused' or 'cancelled'
    error  TEXT,                             -- why it was not played
    id     INTEGER PRIMARY KEY
);

CREATE INDEX IF NOT EXISTS rankfile_move_request_pending ON move_request (id) WHERE status = 'pending';

CREATE TABLE IF NOT EXISTS command_request (
    command TEXT NOT NULL,                    -- 'new VARIANT', 'open ID', 'undo', 'redo', 'go', 'resign' or 'draw'
    status  TEXT NOT NULL DEFAULT 'pending',  -- as in move_request
    error   TEXT,
    id      INTEGER PRIMARY KEY
);

CREATE INDEX IF NOT EXISTS rankfile_command_request_pending ON command_request (id) WHERE status = 'pending';

-- What the computer weighed at its last move, in hundredths of a pawn from its own side's view.
-- The rows stay while that move is undone and can be redone.
CREATE TABLE IF NOT EXISTS candidate (
    place       INTEGER PRIMARY KEY,  -- 1 for the move it played, then by score
    move        TEXT NOT NULL,
    san         TEXT NOT NULL,
    chosen      INTEGER NOT NULL,
    score       INTEGER NOT NULL,     -- after looking ahead; the terms below judge the very next position
    bound       TEXT NOT NULL,        -- 'exact', or 'at most' where the search only proved it no better
    depth       INTEGER NOT NULL,
    material    INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    mobility    INTEGER NOT NULL,
    danger      INTEGER NOT NULL,
    king_safety INTEGER NOT NULL,
    pawns       INTEGER NOT NULL,
    game_id     INTEGER NOT NULL,
    ply         INTEGER NOT NULL,
    learned     INTEGER NOT NULL DEFAULT 0  -- one more term: what a trained network adds to the others
);

CREATE VIEW IF NOT EXISTS move_score AS
SELECT * FROM candidate WHERE ply <= (SELECT plies FROM game WHERE id = game_id);

-- The board with a row per cell. `board_cell` is made with `board`, and reads it.
CREATE VIEW IF NOT EXISTS square AS
SELECT here.square, kind.side, kind.piece, coalesce(here.health, kind.health) AS health, kind.state,
       here.rank, here.file, here.coordinates
FROM board_cell AS here
LEFT JOIN piece_kind AS kind USING (cell);

-- Ray blocking in plain SQL: the paths of every piece on the board, held against the board.
-- CROSS JOIN fixes the order of the joins, so that each is a look-up by key.
CREATE VIEW IF NOT EXISTS reach AS
WITH
    -- What each step meets. The mover has left its own cell, and what it took on the way is gone.
    meeting AS (
        SELECT path.*, there.cell,
               CASE WHEN met.side IS NULL OR path.target = path.origin THEN 'empty'
                    WHEN EXISTS (SELECT 1 FROM move_table AS earlier
                                 WHERE (earlier.side, earlier.piece, earlier.state, earlier.origin, earlier.ray)
                                     = (path.side, path.piece, path.state, path.origin, path.ray)
                                   AND earlier.step < path.step AND earlier.target = path.target AND earlier.takes)
                        THEN 'empty'
                    WHEN (here.side, met.side) IN rankfile_ally OR met.spy THEN 'friend'
                    ELSE 'enemy' END AS meets
        FROM square AS here
        CROSS JOIN move_table AS path
            ON (path.side, path.piece, path.state, path.origin) = (here.side, here.piece, here.state, here.square)
        CROSS JOIN board_cell AS there ON there.square = path.target
        LEFT JOIN piece_kind AS met USING (cell)
    ),
    -- Whether the step lets the path past it, and the most such pieces that a slide may pass.
    allowing AS (
        SELECT meeting.*, through, leaps,
               instr(passes, meets) AND (meets = 'empty' OR NOT meeting.takes OR passable.takes)
                   AND (instr(passes, 'empty') OR (rule, cell) NOT IN rankfile_no_screen) AS allowed,
               CASE WHEN NOT instr(passes, 'empty') THEN NULL
                    WHEN meets = 'enemy' THEN passes_enemies
                    WHEN meets = 'friend' THEN passes_friends END AS most
        FROM meeting CROSS JOIN move_rule ON move_rule.id = rule LEFT JOIN passable USING (rule, cell)
    ),
    -- Whether the path goes on past it.
    passing AS (
        SELECT *,
               CASE WHEN allowed AND (most IS NULL OR total(allowed AND most IS NOT NULL) OVER alike <= most) THEN 'pass'
                    WHEN meets = 'empty' OR NOT instr(passes, 'empty') THEN 'stop'
                    WHEN through THEN 'pass'
                    WHEN leaps THEN 'leap'
                    ELSE 'stop' END AS onward
        FROM allowing
        WINDOW alike AS (PARTITION BY origin, ray, meets ORDER BY step)
    ),
    -- A leap must land on an empty cell.
    landing AS (
        SELECT *, meets <> 'empty' AND lag(onward, 1, '') OVER along = 'leap' AS no_room
        FROM passing
        WINDOW along AS (PARTITION BY origin, ray ORDER BY step)
    ),
    walk AS (
        SELECT *, no_room OR total(onward = 'stop' OR no_room) OVER earlier_steps AS cut_off
        FROM landing
        WINDOW earlier_steps AS (PARTITION BY origin, ray ORDER BY step ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    )
SELECT walk.side, walk.piece, origin, ray, step, target,
       CASE WHEN cut_off OR NOT instr(stops_on, meets) THEN 'Blocked'
            WHEN meets = 'empty' THEN 'Open'
            ELSE 'Capture' END AS status,
       walk.state, rule, label, condition
FROM walk CROSS JOIN move_rule ON move_rule.id = rule
WHERE stops_on <> '';  -- a cell that is only on the way is no target


-- ## Writing from outside ################################################################################

-- A trigger cannot tell who fired it, so rankfile puts a row here for the length of each of its own
-- transactions. No other connection ever sees that row, and users' own triggers fire as usual.
CREATE TABLE IF NOT EXISTS own_write (flag INTEGER);

-- What other programs have written since rankfile last looked: 'fen', 'side_to_move', a square ('e4'),
-- its health ('e4 health'), or a piece in hand ('W Pawn').
-- Writing the FEN clears the list, so the rest always applies on top of it.
CREATE TABLE IF NOT EXISTS outside_edit (place TEXT NOT NULL);

-- What they have written to piece_kind.moves.
CREATE TABLE IF NOT EXISTS rankfile_new_moves (piece TEXT NOT NULL, state TEXT NOT NULL, moves TEXT NOT NULL);

-- Whatever was worked out for the position before an edit no longer holds.
CREATE TRIGGER IF NOT EXISTS rankfile_outside_edit_made AFTER INSERT ON outside_edit
BEGIN
    -- Edits are taken up first, so this one would overtake the command.
    SELECT RAISE(ABORT, 'a command is still pending: try again in a moment if the window is open, or else run rankfile show')
    FROM command_request WHERE status = 'pending';
    INSERT INTO own_write VALUES (1);
    DELETE FROM outside_edit WHERE NEW.place = 'fen' AND rowid < NEW.rowid;
    DELETE FROM legal_move;
    DELETE FROM legal_effect;
    DELETE FROM aura_effect;
    UPDATE move_request SET status = 'cancelled', error = 'the position was edited' WHERE status = 'pending';
    UPDATE position SET revision = revision + 1, paused = 1;
    DELETE FROM own_write;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_position_check BEFORE UPDATE ON position
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN (NEW.game_id, NEW.problem, NEW.revision, NEW.points_left)
             IS NOT (OLD.game_id, OLD.problem, OLD.revision, OLD.points_left)
            THEN RAISE(ABORT, 'only side_to_move, fen and paused can be written in position')
        WHEN OLD.game_id IS NULL
            THEN RAISE(ABORT, 'there is no current game')
        WHEN NOT EXISTS (SELECT 1 FROM player WHERE game_id = OLD.game_id AND side = NEW.side_to_move)
            THEN RAISE(ABORT, 'side_to_move must be the code of a side, such as ''W'' or ''B''')
        -- Only the outline of a FEN can be checked here. rankfile reads the rest.
        WHEN typeof(NEW.fen) <> 'text'
          OR length(NEW.fen) - length(replace(NEW.fen, '/', '')) < (SELECT max(rank) - 1 FROM grid)
            THEN RAISE(ABORT, 'fen must be a FEN with a row for each rank of this game')
        WHEN NEW.paused NOT IN (0, 1)
            THEN RAISE(ABORT, 'paused must be 0 or 1')
    END;
END;

-- While an edit waits, `fen` and `side_to_move` may be out of date, so writing the same value is a change.
CREATE TRIGGER IF NOT EXISTS rankfile_position_fen_edit AFTER UPDATE OF fen ON position
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND (NEW.fen IS NOT OLD.fen OR EXISTS (SELECT 1 FROM outside_edit))
BEGIN
    INSERT INTO outside_edit VALUES ('fen');
    INSERT INTO outside_edit SELECT 'side_to_move' WHERE NEW.side_to_move <> OLD.side_to_move;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_position_side_edit AFTER UPDATE OF side_to_move ON position
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND NEW.fen IS OLD.fen
 AND (NEW.side_to_move <> OLD.side_to_move OR EXISTS (SELECT 1 FROM outside_edit))
BEGIN
    INSERT INTO outside_edit VALUES ('side_to_move');
END;

CREATE TRIGGER IF NOT EXISTS rankfile_position_pause AFTER UPDATE OF paused ON position
WHEN NOT EXISTS (SELECT 1 FROM own_write) AND NEW.paused <> OLD.paused
BEGIN
    INSERT INTO own_write VALUES (1);
    UPDATE position SET revision = revision + 1;
    DELETE FROM own_write;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_square_edit INSTEAD OF UPDATE ON square
BEGIN
    SELECT CASE
        WHEN (NEW.square, NEW.side, NEW.piece, NEW.state, NEW.rank, NEW.file, NEW.coordinates)
             IS NOT (OLD.square, OLD.side, OLD.piece, OLD.state, OLD.rank, OLD.file, OLD.coordinates)
            THEN RAISE(ABORT, 'only health can be written in square: pieces are placed in board')
        -- While a new FEN waits, `square` still shows the position before it.
        WHEN NEW.health IS OLD.health AND (OLD.piece IS NULL OR NOT EXISTS (SELECT 1 FROM outside_edit WHERE place = 'fen'))
            THEN RAISE(IGNORE)
        WHEN typeof(NEW.health) <> 'integer' OR NOT EXISTS (
                SELECT 1 FROM piece_kind
                WHERE (side, piece, state) = (OLD.side, OLD.piece, OLD.state) AND NEW.health BETWEEN 1 AND health)
            THEN RAISE(ABORT, 'the square must hold a piece, and health must be from 1 to that piece''s full health: see piece_kind')
    END;
    INSERT INTO own_write VALUES (1);
    UPDATE grid SET health = NEW.health WHERE square = OLD.square;
    DELETE FROM own_write;
    INSERT INTO outside_edit VALUES (OLD.square || ' health');
END;

-- A hand takes UPDATE, INSERT and DELETE. A row that is missing counts as 0.
CREATE TRIGGER IF NOT EXISTS rankfile_hand_insert BEFORE INSERT ON hand
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN NOT EXISTS (SELECT 1 FROM piece_kind WHERE side = NEW.side AND cell = side || ' ' || NEW.piece AND droppable)
            THEN RAISE(ABORT, 'no hand can hold that piece in this game: see piece_kind.droppable')
        WHEN typeof(NEW.count) <> 'integer' OR NEW.count NOT BETWEEN 0 AND 999
            THEN RAISE(ABORT, 'count must be a whole number from 0 to 999')
    END;
    DELETE FROM hand WHERE (side, piece, count) = (NEW.side, NEW.piece, 0);
    INSERT INTO outside_edit VALUES (NEW.side || ' ' || NEW.piece);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_hand_update BEFORE UPDATE ON hand
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN (NEW.side, NEW.piece) IS NOT (OLD.side, OLD.piece)
            THEN RAISE(ABORT, 'only count can be updated in hand')
        WHEN typeof(NEW.count) <> 'integer' OR NEW.count NOT BETWEEN 0 AND 999
            THEN RAISE(ABORT, 'count must be a whole number from 0 to 999')
    END;
    INSERT INTO outside_edit SELECT OLD.side || ' ' || OLD.piece
    WHERE NEW.count <> OLD.count OR EXISTS (SELECT 1 FROM outside_edit);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_hand_delete AFTER DELETE ON hand
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    INSERT INTO outside_edit VALUES (OLD.side || ' ' || OLD.piece);
END;

-- This one holds inside rankfile's transactions too, where a user's trigger may be asking for a move.
CREATE TRIGGER IF NOT EXISTS rankfile_move_request_check BEFORE INSERT ON move_request
BEGIN
    SELECT CASE
        WHEN NEW.status IS NOT 'pending' OR NEW.error IS NOT NULL
            THEN RAISE(ABORT, 'a request gives only its move: rankfile fills in status and error')
        WHEN EXISTS (SELECT 1 FROM move_request WHERE status = 'pending')
          OR EXISTS (SELECT 1 FROM command_request WHERE status = 'pending')
            THEN RAISE(ABORT, 'another request is still pending')
        WHEN (SELECT game_id FROM position) IS NULL
            THEN RAISE(ABORT, 'there is no current game')
        WHEN EXISTS (SELECT 1 FROM outside_edit) OR EXISTS (SELECT 1 FROM rankfile_new_moves)
            THEN RAISE(ABORT, 'no move is legal until rankfile has seen the edit: try again in a moment if its window is open, or else run rankfile show')
        WHEN EXISTS (SELECT 1 FROM position JOIN game ON game.id = game_id WHERE termination IS NOT NULL)
            THEN RAISE(ABORT, 'the game is over, so no move is legal')
        WHEN NOT EXISTS (SELECT 1 FROM legal_move WHERE NEW.move IN (move, san, rtrim(san, '+#')))
            THEN RAISE(ABORT, 'that is not a legal move: see legal_move')
    END;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_command_request_check BEFORE INSERT ON command_request
BEGIN
    SELECT CASE
        WHEN NEW.status IS NOT 'pending' OR NEW.error IS NOT NULL
            THEN RAISE(ABORT, 'a request gives only its command: rankfile fills in status and error')
        WHEN EXISTS (SELECT 1 FROM command_request WHERE status = 'pending')
            THEN RAISE(ABORT, 'another request is still pending')
        WHEN typeof(NEW.command) <> 'text' OR length(NEW.command) > 255
          OR NOT (trim(NEW.command) IN ('undo', 'redo', 'go', 'resign', 'draw')
                  OR trim(NEW.command) GLOB 'new ?*' OR trim(NEW.command) GLOB 'open ?*')
            THEN RAISE(ABORT, 'a command is new VARIANT, open ID, undo, redo, go, resign or draw')
    END;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_piece_kind_edit AFTER UPDATE ON piece_kind
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    SELECT CASE
        WHEN (NEW.cell, NEW.side, NEW.piece, NEW.state, NEW.letter, NEW.value, NEW.royal, NEW.health,
              NEW.droppable, NEW.damage, NEW.healing, NEW.armour, NEW.spy)
             IS NOT (OLD.cell, OLD.side, OLD.piece, OLD.state, OLD.letter, OLD.value, OLD.royal, OLD.health,
                     OLD.droppable, OLD.damage, OLD.healing, OLD.armour, OLD.spy)
            THEN RAISE(ABORT, 'only moves can be written in piece_kind: set a value in weight, and the rest in the designer')
        WHEN NEW.moves IS OLD.moves THEN RAISE(IGNORE)
        WHEN (SELECT game_id FROM position) IS NULL THEN RAISE(ABORT, 'there is no current game')
        WHEN EXISTS (SELECT 1 FROM command_request WHERE status = 'pending')
            THEN RAISE(ABORT, 'a command is still pending: try again in a moment if the window is open, or else run rankfile show')
        WHEN typeof(NEW.moves) <> 'text' OR length(trim(NEW.moves)) NOT BETWEEN 1 AND 1000
            THEN RAISE(ABORT, 'moves must be XBetza of at most 1000 characters, such as ''QN''')
    END;
    INSERT INTO own_write VALUES (1);
    INSERT INTO rankfile_new_moves VALUES (OLD.piece, OLD.state, NEW.moves);
    DELETE FROM legal_move;
    DELETE FROM legal_effect;
    UPDATE move_request SET status = 'cancelled', error = 'the rules were changed' WHERE status = 'pending';
    UPDATE position SET revision = revision + 1;
    DELETE FROM own_write;
END;

CREATE TRIGGER IF NOT EXISTS rankfile_weight_edit INSTEAD OF UPDATE ON weight
BEGIN
    SELECT CASE
        WHEN (NEW.name, NEW.piece, NEW.square, NEW.term, NEW.usual_opening, NEW.usual_ending)
             IS NOT (OLD.name, OLD.piece, OLD.square, OLD.term, OLD.usual_opening, OLD.usual_ending)
            THEN RAISE(ABORT, 'only opening and ending can be written in weight')
        WHEN typeof(NEW.opening) NOT IN ('integer', 'real') OR NEW.opening NOT BETWEEN -20000 AND 20000
          OR typeof(NEW.ending) NOT IN ('integer', 'real') OR NEW.ending NOT BETWEEN -20000 AND 20000
            THEN RAISE(ABORT, 'a weight must be a number from -20000 to 20000')
    END;
    DELETE FROM changed_weight
    WHERE (rules, name, piece, square) = ((SELECT rules FROM compiled), OLD.name, OLD.piece, OLD.square);
    INSERT INTO own_write VALUES (1);
    INSERT INTO changed_weight
    SELECT rules, OLD.name, OLD.piece, OLD.square, round(NEW.opening), round(NEW.ending) FROM compiled
    WHERE (round(NEW.opening), round(NEW.ending)) <> (OLD.usual_opening, OLD.usual_ending);
    UPDATE position SET revision = revision + 1;
    -- Only its own flag, as a user's trigger may be changing a weight in the middle of a move.
    DELETE FROM own_write WHERE rowid = (SELECT max(rowid) FROM own_write);
END;

CREATE TRIGGER IF NOT EXISTS rankfile_weight_reset AFTER DELETE ON changed_weight
WHEN NOT EXISTS (SELECT 1 FROM own_write)
BEGIN
    INSERT INTO own_write VALUES (1);
    UPDATE position SET revision = revision + 1;
    DELETE FROM own_write;
END;
