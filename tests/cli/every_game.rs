//! Seeded random games of every built-in game, held against the tables at every ply.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use rankfile::internal::board::Cell;
use rankfile::internal::opponent::Level;
use rankfile::internal::rules::Position;
use rankfile::internal::session::{
    EffectKind, LegalMove, Outsider, Player, Session, Snapshot, example_queries, fresh_start,
};
use rankfile::internal::tables::{MoveRule, Occupants, Rules};
use rankfile::internal::variant::Variant;

use crate::harness::{Desk, sampled_games};

const PLIES: usize = 30;

struct RandomGame {
    desk: Desk,
    session: Session,
    outsider: Outsider,
    random: fastrand::Rng,
}

impl RandomGame {
    fn new(name: &str, seed: u64) -> RandomGame {
        let (desk, variant) = (Desk::empty(), Arc::new(Variant::load(name).unwrap()));
        let mut session = Session::open(&desk.db).unwrap();
        let players = Player::defaults(&variant.rules, Level::DEFAULT);
        session.start(variant.clone(), &fresh_start(&variant, Some(seed)), players).unwrap();
        RandomGame {
            outsider: Outsider::open(&desk.db).unwrap(),
            desk,
            session,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    fn now(&self) -> Arc<Snapshot> {
        self.session.snapshot().unwrap()
    }

    /// Plays a move, half the time one that touches another piece. False once the game is over.
    fn play(&mut self) -> bool {
        let now = self.now();
        let eventful =
            now.legal_moves().iter().filter(|legal| !legal.effects.is_empty()).collect_vec();
        let chosen = self.random.choice(eventful).filter(|_| self.random.bool());
        let Some(chosen) = chosen.or_else(|| self.random.choice(now.legal_moves())) else {
            return false;
        };
        let columns =
            "number, kind, side, piece, state, square, destination, becomes, amount, health";
        let foretold = self
            .rows(&format!("SELECT {columns} FROM legal_effect WHERE move = '{}'", chosen.name));
        self.session.play(now.revision, chosen.mv).unwrap();
        let ply = now.log.len() + 1;
        assert_eq!(
            self.rows(&format!("SELECT {columns} FROM move_effect WHERE ply = {ply}")),
            foretold
        );
        let untrue = format!(
            "SELECT square FROM move_effect AS effect LEFT JOIN square USING (square)
             WHERE ply = {ply} AND kind IN ('wound', 'heal') AND square.health <> effect.health"
        );
        assert!(self.rows(&untrue).is_empty(), "{} at {}", chosen.name, now.fen());
        true
    }

    fn rows(&self, sql: &str) -> BTreeSet<String> {
        self.outsider.query(sql, usize::MAX).unwrap().rows.iter().map(|row| row.join("|")).collect()
    }

    fn assert_tables_show_the_position(&self) {
        let now = self.now();
        let (rules, place) = (now.rules(), format!("{} at {}", now.variant.name, now.fen()));
        let pieces = now.setup.pieces().map(|(cell, piece)| {
            format!(
                "{}|{}|{}",
                rules.board.name(cell),
                rules.piece_text(piece),
                rules.health(piece)
            )
        });
        let squares = self.rows("SELECT square, trim(side || ' ' || piece || ' ' || state), health FROM square WHERE health > 0");
        assert_eq!(squares, pieces.collect(), "{place}");
        assert_eq!(
            self.outsider.query("SELECT * FROM board", usize::MAX).unwrap(),
            now.board_table(),
            "{place}"
        );

        let held = itertools::iproduct!(rules.sides(), rules.kinds())
            .filter(|&(side, kind)| now.setup.hand(side, kind) > 0);
        let held = held.map(|(side, kind)| {
            format!(
                "{}|{}|{}",
                rules.side(side).code,
                rules.kind(kind).title(),
                now.setup.hand(side, kind)
            )
        });
        assert_eq!(self.rows("SELECT * FROM hand WHERE count > 0"), held.collect(), "{place}");
        let legal = now.legal_moves().iter().map(|legal| format!("{}|{}", legal.name, legal.san));
        assert_eq!(self.rows("SELECT move, san FROM legal_move"), legal.collect(), "{place}");
    }

    fn assert_reach_is_the_generators_ray_blocking(&self) {
        let now = self.now();
        let (rules, position) = (now.rules(), now.game().unwrap().position());
        let mut expected = BTreeSet::new();
        for (origin, piece) in now.setup.pieces() {
            for rule in rules.move_rules(piece.side, piece.kind) {
                for (target, status) in arrivals(rules, position, rule, origin) {
                    let [origin, target] = [origin, target].map(|cell| rules.board.name(cell));
                    expected.insert(format!("{}|{origin}|{target}|{status}", rule.id.index()));
                }
            }
        }
        let reach =
            self.rows("SELECT rule, origin, target, status FROM reach WHERE status <> 'Blocked'");
        let differences = reach.symmetric_difference(&expected).collect_vec();
        assert!(differences.is_empty(), "{} at {}: {differences:?}", now.variant.name, now.fen());
    }

    /// Another process, the CSV log and the effects all agree with the game as it was played.
    fn assert_the_record_is_true(&self) {
        let (now, name) = (self.now(), &self.now().variant.name);
        assert_eq!(self.desk.fen(), now.fen(), "{name}");
        let played = now.log.iter().map(|ply| ply.played().unwrap()).collect_vec();
        let rows = self.desk.csv();
        assert_eq!(rows.len(), played.len(), "{name}");
        for (plies, row, played) in itertools::izip!(1.., &rows, &played) {
            let text = |column: &str| row[column].trim_start_matches('\'');
            assert_eq!([text("move"), text("san")], [&played.name, &played.san], "{name}");
            assert_eq!(text("fen"), now.moment(plies).unwrap().game.unwrap().fen(), "{name}");
            assert_eq!(row["captured"].split_terminator(", ").count(), victims(played), "{name}");
        }
        let counts = (1..).zip(&played).filter(|(_, played)| victims(played) > 0);
        let counts = counts.map(|(ply, played)| format!("{ply}|{}", victims(played))).collect();
        assert_eq!(
            self.rows("SELECT ply, count(*) FROM move_effect WHERE kind = 'capture' GROUP BY ply"),
            counts,
            "{name}"
        );
    }

    /// Writing the start's FEN, and then this board and these hands over it, gives this position back.
    fn assert_the_board_can_be_written_back(&mut self) {
        let now = self.now();
        let files = now.rules().board.files().iter().map(|file| format!("\"{file}\"")).join(", ");
        let run = |sql: &str| drop(self.outsider.query(sql, 0).unwrap());
        run("CREATE TEMP TABLE kept AS SELECT * FROM board; CREATE TEMP TABLE held AS SELECT * FROM hand;
             UPDATE position SET fen = (SELECT start_fen FROM game)");
        self.session.catch_up().unwrap();
        run(&format!(
            "UPDATE board SET ({files}) = (SELECT {files} FROM kept WHERE kept.rank = board.rank);
             REPLACE INTO hand SELECT * FROM held"
        ));
        self.session.catch_up().unwrap();
        let edited = self.session.snapshot().unwrap();
        assert_eq!(
            (edited.board_table(), &edited.setup.hands),
            (now.board_table(), &now.setup.hands)
        );
    }
}

/// Where the Rust generator's ray blocking lets a rule end. The view leaves out en passant.
fn arrivals(
    rules: &Rules,
    position: &Position,
    rule: &MoveRule,
    origin: Cell,
) -> Vec<(Cell, &'static str)> {
    let mut arrivals = Vec::new();
    for ray in rules.table.rays(rule.id, origin) {
        position.ray_blocking(rules, rule, origin, ray, |arrival| match arrival.occupant {
            Some(_) => arrivals.push((arrival.step.cell, "Capture")),
            None if arrival.step.stop.allows(Occupants::EMPTY) => {
                arrivals.push((arrival.step.cell, "Open"))
            }
            None => {}
        });
    }
    arrivals
}

fn victims(played: &LegalMove) -> usize {
    played.effects.iter().filter(|effect| matches!(effect.kind, EffectKind::Captured)).count()
}

#[test]
fn every_built_in_game_round_trips_through_the_tables() {
    for (seed, name) in (1..).zip(sampled_games()) {
        let mut game = RandomGame::new(name, seed);
        for ply in 0..PLIES {
            game.assert_tables_show_the_position();
            if ply % 7 == 0 {
                game.assert_reach_is_the_generators_ray_blocking();
            }
            if !game.play() {
                break;
            }
        }
        game.assert_the_record_is_true();
        assert_eq!(game.desk.sql("PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok");
        let examples = example_queries().map(|(_, query)| query).join("\n");
        game.desk.sql(&examples);
        let count = "SELECT count(*), sum(status = 'Open'), sum(status = 'Capture') FROM reach";
        assert_eq!(game.rows(count), [game.desk.sql(count)].into(), "{name}");
        game.assert_the_board_can_be_written_back();
    }
}

#[test]
fn the_reach_view_agrees_with_the_generator_through_whole_games_of_chess() {
    for seed in 0..4 {
        let mut game = RandomGame::new("chess", seed);
        while game.now().log.len() < 150 && game.play() {
            game.assert_reach_is_the_generators_ray_blocking();
        }
    }
}
