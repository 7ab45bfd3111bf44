//! The cookbook's answers, on games for which they are known.

use std::collections::HashMap;

use rankfile::internal::session::example_queries;

use crate::harness::Desk;

pub const GAMES: &str = include_str!("known.pgn");

/// Each recipe about the archive, and its answer, with `;` between the rows.
const ANSWERS: [(&str, &str); 13] = [
    ("Results by opening", "e4 e5 Nf3 d6|2|2|0|0; d4 d5 c4 dxc4|1|0|1|0; f3 e5 g4 Qh4#|1|0|0|1"),
    ("Where I lose my queen", "d1|Bishop|1|5.0"),
    (
        "A heat map of captures",
        "8|0|1|0|0|0|0|0|0; 7|0|0|0|4|0|1|0|0; 6|0|0|0|0|0|0|0|0; 5|0|3|0|0|4|0|0|0; \
         4|0|0|1|0|0|0|0|0; 3|0|0|0|0|0|2|0|0; 2|0|0|0|0|0|0|0|0; 1|0|0|0|3|0|0|0|0",
    ),
    ("My results with each side", "chess|White|2|1|0|1; chess|Black|1|0|1|0"),
    ("My opponents", "Ada|2|25.0; Saint Brie|1|100.0"),
    ("My score month by month", "2024-03|2|50.0; 2024-04|1|50.0"),
    ("How games end", "chess|checkmate|3|17.0; chess|unknown|1|10.0"),
    (
        "The quickest mates",
        "3|chess|Ada|2|Qh4#; 2|chess|Player|7|Nd5#; 1|chess|Morphy, Paul|17|Rd8#",
    ),
    ("Does castling pay?", "O-O-O|1|100.0; never|7|43.0"),
    ("Who takes whom", "Bishop|Pawn|2; Knight|Pawn|2; Pawn|Pawn|4"),
    ("The biggest upsets", "2|Player|1500|1900|400"),
    ("My longest thinks", "2|5|Nxe5|60.0; 2|4|Nc3|20.0"),
    (
        "Comments that mention a word",
        "1|10|Nxb5|A sacrifice to open the diagonal.; 2|5|Nxe5|The queen sacrifice.",
    ),
];

fn with_known_games() -> Desk {
    let desk = Desk::empty();
    std::fs::write(desk.path("known.pgn"), GAMES).unwrap();
    desk.run("import known.pgn");
    desk
}

#[test]
fn each_recipe_gives_the_answer_worked_out_from_the_games() {
    let (desk, recipes) = (with_known_games(), example_queries().collect::<HashMap<_, _>>());
    for (title, wanted) in ANSWERS {
        let answer = desk.sql(recipes[title]);
        let rows: Vec<&str> = answer.lines().collect();
        // Of the two long answers, only some rows are given.
        match title {
            "Who takes whom" => {
                assert!(wanted.split("; ").all(|row| rows.contains(&row)), "{answer}")
            }
            "My longest thinks" => assert_eq!(rows[..2].join("; "), wanted),
            _ => assert_eq!(rows.join("; "), wanted, "{title}"),
        }
    }
}

#[test]
fn the_recipes_for_reviewed_games_find_the_move_that_allows_fools_mate() {
    let (desk, recipes) = (with_known_games(), example_queries().collect::<HashMap<_, _>>());
    desk.run("review --game 3 --level 3");
    assert!(desk.sql(recipes["My worst moves"]).starts_with("3|2|g4|"));
    assert!(desk.sql(recipes["Which piece I blunder with"]).starts_with("Pawn|2|1|"));
}

#[test]
fn every_query_in_the_cookbook_is_an_example_and_only_reads() {
    let blocks = include_str!("../../docs/cookbook.md").matches("```sql").count();
    assert_eq!(example_queries().count(), blocks);
    let desk = with_known_games();
    desk.run("open 2");
    for (_, sql) in example_queries() {
        desk.sql(&format!("PRAGMA query_only = ON; {sql}"));
    }
}
