//! What the computer can tell a person: a hint, the best lines, and whether a move drops a piece.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;

use super::peril::EVEN_TRADE;
use super::{Brain, EffectKind, Game, LegalMove, Snapshot};
use crate::board::{Cell, Side};
use crate::opponent::{Level, Limits, Line, piece_values};
use crate::rules::Move;
use crate::tables::{KindId, Piece};

const HINT_TIME: Duration = Duration::from_secs(1);

const LINES_SHOWN: usize = 3;
const LONGEST_LINE: usize = 10;
/// A loss is put down to a move only if it comes within so many replies. The end of a line is a guess.
const TOLD_REPLIES: usize = 2;

pub struct Hint {
    pub mv: LegalMove,
    pub reason: String,
}

/// How a position stands, as far as the search has got.
#[derive(Clone)]
pub struct Analysis {
    pub depth: u32,
    /// Whose view the scores are from: the first side's, or with more than two sides the mover's.
    pub view: Side,
    /// The best first.
    pub lines: Vec<Variation>,
}

#[derive(Clone)]
pub struct Variation {
    pub score: i32,
    pub moves: Vec<LegalMove>,
}

impl Analysis {
    /// From lines whose scores are the mover's.
    pub fn of(game: &Game, depth: u32, lines: &[Line]) -> Analysis {
        let mover = game.position().side_to_move();
        let view = if game.rules().sides.len() == 2 { Side::FIRST } else { mover };
        let variation = |line: &Line| Variation {
            score: if view == mover { line.score } else { -line.score },
            moves: described(game, &line.moves),
        };
        Analysis { depth, view, lines: lines.iter().map(variation).collect() }
    }
}

impl Brain {
    /// A good move in one of a snapshot's positions, if the game goes on there.
    pub fn hint(&self, snapshot: &Snapshot, game: &Game, stop: &AtomicBool) -> Option<Hint> {
        let (rules, position) = (game.rules(), game.position());
        let limits = Limits { level: Level::HIGHEST, time: Some(HINT_TIME), ..Limits::default() };
        self.with(snapshot, |engine| {
            let choice = engine.choose(rules, position, &limits, stop)?;
            Some(Hint {
                mv: game.describe_if_legal(choice.mv)?,
                reason: engine.explain(rules, position, &choice),
            })
        })
    }

    /// Looks ever deeper into one of a snapshot's positions, until it is stopped or the result is certain.
    pub fn analyse(
        &self,
        snapshot: &Snapshot,
        game: &Game,
        stop: &AtomicBool,
        mut report: impl FnMut(Analysis),
    ) {
        let limits = Limits {
            level: Level::HIGHEST,
            infinite: true,
            lines: LINES_SHOWN,
            ..Limits::default()
        };
        self.with(snapshot, |engine| {
            engine.analyse(game.rules(), game.position(), &limits, stop, |progress| {
                report(Analysis::of(game, progress.depth, &progress.lines))
            })
        });
    }

    /// What a move would cost, if it drops a piece or the game and a better one does not:
    /// "Black can take the queen on h5 with Nxh5".
    pub fn warning(&self, snapshot: &Snapshot, mv: Move) -> Option<String> {
        let game = snapshot.game_in_play().ok()?;
        let blunder =
            self.with(snapshot, |engine| engine.blunder(game.rules(), game.position(), mv))?;
        let moves = described(game, &[&[mv], &blunder.refutation[..]].concat());
        let cost = || format!("It costs about as much as {} pawns", (blunder.loss + 50) / 100);
        Some(punishment(game, &moves, blunder.is_fatal).unwrap_or_else(cost))
    }
}

/// How the first move of a line is punished, if it loses the game, or a piece that is not made up for.
pub(super) fn punishment(game: &Game, line: &[LegalMove], is_fatal: bool) -> Option<String> {
    let (rules, mover) = (game.rules(), game.position().side_to_move());
    let replies = line.iter().enumerate().filter_map(|(ply, reply)| {
        let side = reply.piece.map(|piece| piece.side).filter(|&side| ply > 0 && side != mover)?;
        let lead_in = line[1..ply].iter().map(|earlier| &earlier.san).join(" ");
        let after = if ply > 1 { format!("After {lead_in}, ") } else { String::new() };
        Some((format!("{after}{}", rules.side(side).name), reply))
    });
    if is_fatal {
        let wins = replies.map(|(side, reply)| format!("{side} can win with {}", reply.san));
        return wins.chain(["It loses the game".to_owned()]).next();
    }
    let values = piece_values(rules);
    let worth =
        |piece: Piece| values[piece.kind.index()] * if piece.side == mover { -1 } else { 1 };
    let balance: i32 = line.iter().flat_map(LegalMove::victims).map(worth).sum();
    let losses = replies.take(TOLD_REPLIES).flat_map(|(side, reply)| {
        victims(reply, mover).map(move |victim| (side.clone(), reply, victim))
    });
    let mut losses = losses.collect_vec();
    for won in line.iter().flat_map(LegalMove::victims).filter(|it| it.side != mover) {
        let is_even = |kind: KindId| (values[kind.index()] - worth(won)).abs() <= EVEN_TRADE;
        losses
            .iter()
            .rposition(|&(.., (kind, _))| is_even(kind))
            .map(|traded| losses.remove(traded));
    }
    let dearest = losses.into_iter().min_by_key(|(.., (kind, _))| -values[kind.index()]);
    let (side, reply, (kind, cell)) = dearest.filter(|_| balance < -EVEN_TRADE)?;
    let (name, square) = (rules.kind(kind).name.to_lowercase(), rules.board.name(cell));
    Some(format!("{side} can take the {name} on {square} with {}", reply.san))
}

/// The pieces of a side's that a move captures.
fn victims(mv: &LegalMove, side: Side) -> impl Iterator<Item = (KindId, Cell)> {
    let captures = mv.effects.iter().filter(|effect| effect.kind == EffectKind::Captured);
    let own = captures.filter(move |effect| effect.piece.side == side);
    own.filter_map(|capture| Some((capture.piece.kind, capture.cell?)))
}

/// The beginning of a line of play, with its moves named.
pub(super) fn described(game: &Game, line: &[Move]) -> Vec<LegalMove> {
    let mut game = game.clone();
    let play = |&mv: &Move| game.describe_if_legal(mv).inspect(|_| game.play(mv));
    line.iter().take(LONGEST_LINE).map_while(play).collect()
}
