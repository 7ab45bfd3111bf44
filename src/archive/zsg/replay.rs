//! Finding for each line a legal move that leaves the board as the line says.
//!
//! Several may, and differ only in what the board does not show: an attribute, or how a partial
//! move goes on. Each is followed, the likeliest first, until later lines tell them apart.

use std::sync::Arc;

use itertools::Itertools;

use super::at;
use super::line::{Item, Line};
use crate::archive::Rejected;
use crate::board::{Cell, Side};
use crate::rules::{Move, Position, Setup};
use crate::session::{Record, Recorder};
use crate::store::MAX_PLIES;
use crate::tables::{KindId, Piece, Rules};
use crate::variant::Variant;

/// The most readings of a game that are followed at once.
const MOST_READINGS: usize = 16;

/// What stands on each cell.
type Cells = Vec<Option<(Side, KindId)>>;

pub struct Replay<'v> {
    rules: &'v Rules,
    /// With the edits that come before the first move.
    start: Setup,
    /// Never empty.
    readings: Vec<Reading>,
}

#[derive(Clone)]
struct Reading {
    /// Edits may pass through positions that cannot be played, so it is checked at the next move.
    position: Position,
    /// Each with its line.
    plies: Vec<(usize, Ply)>,
}

#[derive(Clone)]
enum Ply {
    Move(Move),
    Edit(Box<Setup>),
}

impl<'v> Replay<'v> {
    pub fn new(variant: &'v Variant) -> Result<Replay<'v>, String> {
        let (rules, start) = (&variant.rules, variant.start.clone());
        let position = Position::new(rules, &start).map_err(|problems| problems.to_string())?;
        Ok(Replay { rules, start, readings: vec![Reading { position, plies: Vec::new() }] })
    }

    pub fn follow(&mut self, line: &Line, number: usize) -> Result<(), String> {
        if self.readings[0].plies.len() == MAX_PLIES {
            return Err(format!("a game may have at most {MAX_PLIES} plies"));
        }
        match line {
            Line::Edit(items) => self.edit(items, number),
            Line::Pass => self.play(None, false, number),
            Line::Move { is_partial, items } => self.play(Some(items), *is_partial, number),
        }
    }

    /// The likeliest reading, played again through the checks that every import has.
    pub fn record(mut self, variant: &Arc<Variant>) -> Result<Record, Rejected> {
        let mut recorder = Recorder::new(Arc::clone(variant), &self.start).map_err(at(1))?;
        for (number, ply) in self.readings.swap_remove(0).plies {
            let played = match ply {
                Ply::Move(mv) => recorder.play_move(mv),
                Ply::Edit(setup) => recorder.edit(&setup),
            };
            played.map_err(at(number))?;
        }
        let outcome = recorder.outcome();
        Ok(recorder.finish(outcome))
    }

    /// Edits in a row are one ply, or before any move a part of the start.
    fn edit(&mut self, items: &[Item], number: usize) -> Result<(), String> {
        for reading in &mut self.readings {
            let (mut setup, rules) = (reading.position.setup(), self.rules);
            let cells = result(rules, &reading.position, items)?;
            for (cell, piece) in rules.board.cells().zip(cells) {
                setup.set_cell(rules, cell, piece.map(|(side, kind)| Piece::new(side, kind)));
            }
            reading.position = Position::unchecked(rules, &setup);
            reading.plies.pop_if(|(_, ply)| matches!(ply, Ply::Edit(_)));
            match reading.plies.is_empty() {
                true => self.start = setup,
                false => reading.plies.push((number, Ply::Edit(Box::new(setup)))),
            }
        }
        Ok(())
    }

    /// A pass has no items.
    fn play(
        &mut self,
        items: Option<&[Item]>,
        is_partial: bool,
        number: usize,
    ) -> Result<(), String> {
        let (rules, mut next, mut refusal) = (self.rules, Vec::new(), None);
        for mut reading in std::mem::take(&mut self.readings) {
            match matching_moves(rules, &mut reading.position, items, is_partial) {
                Ok(moves) => {
                    let readings = itertools::repeat_n(reading, moves.len().min(MOST_READINGS));
                    next.extend(readings.zip(moves));
                }
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        let played = next.into_iter().map(|(mut reading, mv)| {
            reading.position.make(rules, mv);
            reading.plies.push((number, Ply::Move(mv)));
            reading
        });
        self.readings = played.unique_by(|it| it.position.key()).take(MOST_READINGS).collect();
        refusal.filter(|_| self.readings.is_empty()).map_or(Ok(()), Err)
    }
}

/// The legal moves that do what a line says, the likeliest first. There is at least one.
fn matching_moves(
    rules: &Rules,
    position: &mut Position,
    items: Option<&[Item]>,
    is_partial: bool,
) -> Result<Vec<Move>, String> {
    let mut moves = Vec::new();
    position.legal_moves(rules, &mut moves);
    let mover = &rules.side(position.side_to_move()).name;
    if moves.is_empty() {
        return Err("the game is already over".to_owned());
    }
    let Some(items) = items else {
        moves.retain(|&mv| mv == Move::PASS);
        return Some(moves).filter(|it| !it.is_empty()).ok_or(format!("{mover} may not pass"));
    };
    let wanted = result(rules, position, items)?;
    let mut fitting = Vec::new();
    for mv in moves.into_iter().filter(|&mv| mv != Move::PASS) {
        let doubts = (!has_ends(mv, items), stray_attributes(rules, position, mv, items));
        position.make(rules, mv);
        if cells(rules, position).eq(wanted.iter().copied()) {
            let goes_on = position.state().progress.chain.is_some();
            // A partial move ends the turn if the piece cannot go on, but no other goes on.
            fitting.push(((goes_on && !is_partial, doubts, goes_on != is_partial), mv));
        }
        position.unmake(rules);
    }
    fitting.sort_by_key(|&(doubts, _)| doubts);
    match fitting.is_empty() {
        true => Err(format!("the rules give {mover} no such move")),
        false => Ok(fitting.into_iter().map(|(_, mv)| mv).collect()),
    }
}

fn cells(rules: &Rules, position: &Position) -> impl Iterator<Item = Option<(Side, KindId)>> {
    rules.board.cells().map(|cell| position.piece_at(cell).map(|piece| (piece.side, piece.kind)))
}

/// Whether a move goes from and to where the line's first item does.
fn has_ends(mv: Move, items: &[Item]) -> bool {
    match items.first() {
        Some(&Item::Segment { from, to, .. }) => {
            (mv.origin(), mv.target()) == (Some(from), Some(to))
        }
        Some(&Item::Put(.., cell) | &Item::Retype(_, Some(cell))) => mv.target() == Some(cell),
        _ => true,
    }
}

/// In how many ways a move's attributes go against the line's. The line does not say which are meant.
fn stray_attributes(rules: &Rules, position: &Position, mv: Move, items: &[Item]) -> usize {
    let Some(script) = rules.script.as_ref().filter(|it| !it.attributes.is_empty()) else {
        return 0;
    };
    let strays = position.journeys(rules, mv).into_iter().filter_map(|journey| {
        let cell = journey.to.filter(|_| journey.before.kind == journey.after.kind)?;
        let (old, new) =
            (script.attributes_of(journey.before), script.attributes_of(journey.after));
        let is_written = |value| items.contains(&Item::Attribute(cell, value));
        let strays = [
            new & !old != 0 && !is_written(true),
            old & !new != 0 && !is_written(false),
            new == 0 && is_written(true),
        ];
        Some(strays.into_iter().filter(|&is_stray| is_stray).count())
    });
    strays.sum()
}

/// The board after a line: its pieces are all lifted and put down, and then its changes made.
fn result(rules: &Rules, position: &Position, items: &[Item]) -> Result<Cells, String> {
    let (before, owner) = (cells(rules, position).collect_vec(), position.owner_to_move(rules));
    let (mut after, mut arrivals, mut changes) = (before.clone(), Vec::new(), Vec::new());
    let name = |cell: Cell| rules.board.own_name(cell).unwrap_or(rules.board.name(cell));
    // The cell of the piece that was last moved or put down.
    let mut last = None;
    for &item in items {
        match item {
            Item::Segment { kind, from, to, strikes } => match before[from.index()] {
                Some(piece) if piece.1 == kind => {
                    after[from.index()] = None;
                    arrivals.push((to, piece));
                    last = Some(to);
                }
                None if strikes => changes.extend([Item::Put(None, kind, from), Item::Capture(to)]),
                _ => return Err(format!("no {} stands on {}", rules.kind(kind).name, name(from))),
            },
            Item::Put(.., cell) => {
                changes.push(item);
                last = Some(cell);
            }
            Item::Retype(kind, None) => changes.push(Item::Retype(kind, last)),
            Item::Give(side, None) => changes.push(Item::Give(side, last)),
            _ => changes.push(item),
        }
    }
    arrivals.into_iter().for_each(|(cell, piece)| after[cell.index()] = Some(piece));
    let next = |side: Side| rules.script.as_ref().map_or(side, |script| script.seat(side).next);
    for change in changes {
        let mut alter = |cell: Cell, altered: &dyn Fn(Side, KindId) -> (Side, KindId)| {
            after[cell.index()] = after[cell.index()].map(|(side, kind)| altered(side, kind));
        };
        match change {
            Item::Retype(kind, Some(cell)) => alter(cell, &|side, _| (side, kind)),
            Item::Give(side, Some(cell)) => alter(cell, &|_, kind| (side, kind)),
            Item::Flip(cell) => alter(cell, &|side, kind| (next(side), kind)),
            Item::Put(side, kind, cell) => {
                after[cell.index()] = Some((side.unwrap_or(owner), kind))
            }
            Item::Capture(cell) => after[cell.index()] = None,
            Item::Retype(_, None) | Item::Give(_, None) => return Err("no piece has moved".into()),
            Item::Segment { .. } | Item::Attribute(..) => {}
        }
    }
    Ok(after)
}
