//! Side lines, comments and drawings: what each change stores, and that PGN keeps it.

use rankfile::internal::notation::pgn::{Brush, Shape};
use rankfile::internal::session::{Annotation, Details, GameId, Path, Session, Tree};

use crate::harness::{Desk, assert_has};

const RUY_LOPEZ: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6";
const NOTES: &str = "SELECT ply, text FROM move_comment WHERE game_id = 1 ORDER BY ply, number";

struct Study {
    desk: Desk,
    session: Session,
}

impl Study {
    fn of(game: &str, moves: &str) -> Study {
        let desk = Desk::empty();
        desk.run(["new", game, "--white", "Player", "--black", "Player"]);
        desk.run(format!("move {moves}").as_str());
        Study { session: Session::open(&desk.db).unwrap(), desk }
    }

    fn tree(&self) -> Tree {
        Tree::of(&self.session.look_up(GameId(1), None).unwrap())
    }

    /// The path of the main line after so many plies.
    fn at(&self, plies: usize) -> Path {
        let tree = self.tree();
        tree.path(tree.main_line()[plies])
    }

    fn write(&mut self, annotation: Annotation) -> Path {
        self.session.annotate(GameId(1), &annotation).unwrap().path
    }

    fn refusal(&mut self, annotation: Annotation) -> String {
        self.session.annotate(GameId(1), &annotation).err().unwrap().to_string()
    }

    /// Gives the path of the line's first move.
    fn line(&mut self, from: Path, moves: &str) -> Path {
        self.write(Annotation::Line(from, moves.split(' ').map(String::from).collect()))
    }

    fn moves(&self) -> String {
        self.desk.sql("SELECT san FROM move_log WHERE game_id = 1 ORDER BY ply").replace('\n', " ")
    }
}

#[test]
fn a_move_in_the_past_is_a_side_line_and_the_game_and_its_result_stay() {
    let mut study = Study::of("chess", "f3 e5 g4 Qh4#");
    let first = study.line(study.at(2), "e4 Bc5");
    study.line(first, "Nf6");
    assert_eq!(study.desk.sql(NOTES), "3|2. e4 Bc5 (2... Nf6)");
    assert_eq!((&*study.moves(), &*study.desk.result()), ("f3 e5 g4 Qh4#", "Black|checkmate"));
}

#[test]
fn a_promoted_line_changes_places_with_the_game_and_can_be_undone() {
    let mut study = Study::of("chess", RUY_LOPEZ);
    let first = study.line(study.at(4), "Bc4 Bc5");
    let [before, after] =
        study.session.annotate(GameId(1), &Annotation::Promote(first)).unwrap().trees;
    assert_eq!(study.moves(), "e4 e5 Nf3 Nc6 Bc4 Bc5");
    assert_eq!(study.desk.sql(NOTES), "5|3. Bb5 a6 4. Ba4 Nf6");
    assert_eq!(study.desk.sql("SELECT c FROM board WHERE rank = 5"), "B Bishop");
    let undo = Annotation::Restore(after, before);
    study.write(undo.clone());
    assert_eq!((&*study.moves(), &*study.desk.sql(NOTES)), (RUY_LOPEZ, "5|3. Bc4 Bc5"));
    assert_has(&study.refusal(undo), "changed");
}

#[test]
fn only_a_side_line_is_deleted_and_the_line_beside_it_takes_its_place() {
    let mut study = Study::of("chess", RUY_LOPEZ);
    let first = study.line(study.at(4), "Bc4 Bc5");
    study.line(first.clone(), "Nf6 Ng5");
    study.write(Annotation::Delete([first, vec!["f8c5".to_owned()]].concat()));
    assert_eq!(study.desk.sql(NOTES), "5|3. Bc4 Nf6 4. Ng5");
    assert_has(&study.refusal(Annotation::Delete(study.at(5))), "only a side line");
}

#[test]
fn a_wrong_move_is_replaced_and_the_rest_is_kept_where_it_is_legal() {
    let mut study = Study::of("chess", RUY_LOPEZ);
    let right = study.line(study.at(5), "d6");
    study.write(Annotation::Replace(right));
    assert_eq!((&*study.moves(), &*study.desk.sql(NOTES)), ("e4 e5 Nf3 Nc6 Bb5 d6 Ba4 Nf6", ""));
    let right = study.line(study.at(4), "Bc4");
    study.write(Annotation::Replace(right));
    assert_eq!(study.moves(), "e4 e5 Nf3 Nc6 Bc4 d6");
    assert_eq!(study.desk.sql(NOTES), "5|3. Bb5 d6 4. Ba4 Nf6");
}

#[test]
fn replacing_keeps_the_notes_of_a_later_move_that_the_side_line_has_too() {
    let mut study = Study::of("chess", "e4 e5 Nc3 Nc6 Bc4");
    study.write(Annotation::Comment(study.at(4), "Solid".to_owned()));
    let right = study.line(study.at(2), "Nf3 Nc6");
    study.write(Annotation::Replace(right));
    assert_eq!((&*study.moves(), &*study.desk.sql(NOTES)), ("e4 e5 Nf3 Nc6 Bc4", "4|Solid"));
}

#[test]
fn a_result_goes_with_its_moves_and_undo_brings_it_back_with_the_review() {
    let mut study = Study::of("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qe2");
    study.desk.run("resign");
    study.desk.run("review --level 3");
    let found =
        "SELECT * FROM move_review; SELECT ply, fen FROM puzzle; SELECT result FROM game_list";
    let (reviewed, first) = (study.desk.sql(found), study.line(study.at(0), "c4"));
    assert_has(&reviewed, "Qxf7#");
    let [before, after] =
        study.session.annotate(GameId(1), &Annotation::Promote(first)).unwrap().trees;
    assert_eq!(study.desk.sql(found), "*");
    assert_has(&study.desk.sql(NOTES), "4. Qe2 {White wins by resignation.}");
    study.write(Annotation::Restore(after, before));
    assert_eq!(study.desk.sql(found), reviewed);
}

#[test]
fn a_move_after_the_last_of_a_game_that_is_not_in_play_is_a_side_line() {
    let mut study = Study::of("chess", "c4 c5");
    study.desk.run("new chess");
    study.line(study.at(2), "Nc3");
    assert_eq!((&*study.moves(), &*study.desk.sql(NOTES)), ("c4 c5", "2|1... c5 2. Nc3"));
}

#[test]
fn a_move_after_an_undo_keeps_the_undone_ones_as_a_side_line() {
    let study = Study::of("chess", "e4 e5 Nf3");
    for command in ["undo", "undo", "move c5"] {
        study.desk.run(command);
    }
    assert_eq!((&*study.moves(), &*study.desk.sql(NOTES)), ("e4 c5", "2|1... e5 2. Nf3"));
}

#[test]
fn comments_signs_and_drawings_survive_pgn_on_any_board() {
    for (game, moves, other, arrow) in [
        ("chess", "e4 e5", "c5", ["g1", "f3"]),
        ("xiangqi", "C2=5 H8+7", "b10c8", ["a10", "a9"]),
        ("ultima", "a2a4 a7a6", "b7b5", ["h2", "h5"]),
    ] {
        let mut study = Study::of(game, moves);
        let path = study.line(study.at(1), other);
        let [from, to] = arrow.map(|name| study.tree().rules().board.cell(name).unwrap());
        let shapes = [(Brush::Red, to), (Brush::Green, from)];
        let shapes = shapes.map(|(brush, from)| Shape { brush, from, to });
        for path in [path.clone(), study.at(1)] {
            shapes.iter().for_each(|&it| _ = study.write(Annotation::Draw(path.clone(), it)));
            study.write(Annotation::Comment(path.clone(), "It's {odd}; \"née\" (so)".to_owned()));
            study.write(Annotation::Glyph(path.clone(), 2));
            study.write(Annotation::Glyph(path, 5));
        }
        let pgn = study.desk.run("export pgn");
        assert_has(&pgn.replace('\n', " "), &format!("[%cal G{}]", arrow.concat()));
        let copy = Desk::empty();
        std::fs::write(copy.path("game.pgn"), pgn).unwrap();
        copy.run("import game.pgn");
        let tree = Tree::of(&Session::open(&copy.db).unwrap().look_up(GameId(1), None).unwrap());
        assert!(tree.reads_as(&study.tree()), "{}", copy.sql(NOTES));
        let node = tree.nearest(&path);
        assert_eq!(tree.words(node), "It's {odd}; \"née\" (so)");
        assert_eq!(tree.shapes(node), shapes);
        assert_eq!(copy.sql("SELECT text FROM move_comment WHERE kind = 'glyph'"), "$5");
    }
}

#[test]
fn drawing_a_shape_again_rubs_it_out() {
    let mut study = Study::of("chess", "e4");
    let cell = study.tree().rules().board.cell("e4").unwrap();
    for (brush, left) in
        [(Brush::Red, "1|[%csl Re4]"), (Brush::Blue, "1|[%csl Be4]"), (Brush::Blue, "")]
    {
        study.write(Annotation::Draw(study.at(1), Shape { brush, from: cell, to: cell }));
        assert_eq!(study.desk.sql(NOTES), left);
    }
}

#[test]
fn a_scoresheet_goes_on_past_a_repetition_that_nobody_claimed() {
    let mut study = Study::of("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_has(&study.desk.result(), "repetition");
    study.line(study.at(8), "e4");
    assert_eq!((&*study.desk.result(), &*study.desk.sql(NOTES)), ("|", ""));
    assert!(study.moves().ends_with("Ng8 e4"));
}

#[test]
fn details_are_stored_together_or_not_at_all() {
    let mut study = Study::of("chess", "e4");
    let mut fill = |rating| {
        let texts = ["A", rating, "B", "", "Club night", "Hall", "2024-03-09", "2", "Black"];
        study.session.set_details(GameId(1), &Details(texts.map(String::from)))
    };
    fill("1800").unwrap();
    assert_has(&fill("18x0").unwrap_err().to_string(), "whole number");
    let listed = "SELECT white, white_elo, event, site, date, round, result FROM game_list";
    assert_eq!(study.desk.sql(listed), "A|1800|Club night|Hall|2024-03-09|2|0-1");
}
