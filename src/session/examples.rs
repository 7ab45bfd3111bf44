//! Queries to start from, each with a title. They only read, and they work in every game.

pub const EXAMPLE_QUERIES: &[(&str, &str)] = &[
    ("The board", "SELECT * FROM board"),
    ("Legal moves", "SELECT move, san, piece, captured FROM legal_move ORDER BY piece, move"),
    (
        "Material",
        "SELECT side, count(*) AS pieces, sum(iif(royal, 0, value)) / 100.0 AS pawns\n\
         FROM square JOIN piece_kind USING (side, piece, state)\nGROUP BY side",
    ),
    (
        "Pieces under attack",
        "SELECT target, square.side, square.piece, group_concat(DISTINCT origin) AS attacked_from\n\
         FROM reach JOIN square ON square = target\nWHERE status = 'Capture' AND condition = ''\nGROUP BY target",
    ),
    (
        "What each move would do",
        "SELECT move, kind, side, piece, square, amount, health\nFROM legal_effect ORDER BY amount DESC, move",
    ),
    (
        "Wounded pieces",
        "SELECT square, side, piece, square.health, piece_kind.health AS full\n\
         FROM square JOIN piece_kind USING (side, piece, state)\nWHERE square.health < full",
    ),
    (
        "The most mobile pieces",
        "SELECT side, piece, origin, count(DISTINCT target) AS squares\n\
         FROM reach WHERE status <> 'Blocked' AND condition = ''\nGROUP BY origin ORDER BY squares DESC",
    ),
    (
        "The computer's candidates",
        "SELECT san, score, bound, material, position, mobility, danger, king_safety, pawns\nFROM move_score ORDER BY place",
    ),
    (
        "The computer's weights",
        "SELECT name, piece, term, opening, ending\nFROM weight WHERE square = '' ORDER BY name <> 'value', term",
    ),
    (
        "This game's moves",
        "SELECT turn, side, san, captured, score\nFROM move_log JOIN position USING (game_id)\nORDER BY ply",
    ),
    (
        "Where pieces are taken",
        "SELECT square, count(*) AS captures\nFROM move_effect WHERE kind = 'capture'\n\
         GROUP BY square ORDER BY captures DESC",
    ),
    (
        "Results",
        "SELECT variant, coalesce(winner, 'in play') AS winner, count(*) AS games\nFROM game GROUP BY 1, 2",
    ),
    (
        "This game's pieces",
        "SELECT cell, letter, moves, value FROM piece_kind ORDER BY side DESC, value DESC",
    ),
];
