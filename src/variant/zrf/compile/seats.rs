//! The sides: their order, their turns, and the board as each of them sees it.

use itertools::Itertools;

use super::names::{Names, unknown};
use crate::board::{Board, CellSet, Side};
use crate::tables::KindSet;
use crate::tables::script::{Direction, Role, Script, Seat, Spot, Turn, Ways};
use crate::variant::Fault;
use crate::variant::zrf::syntax::Node;
use crate::variant::zrf::{Game, Layout};

const MAX_TURNS: usize = 2_000;

/// One side, before it has a number.
pub struct Sitter<'t> {
    pub name: &'t str,
    /// Its place in `(players …)`. The side that a lone player loses to has none.
    pub listed: Option<usize>,
    pub role: Role,
}

/// The words of a turn's entry: who chooses, and then whose pieces, a move type, or both.
fn entry_words(entry: Node<'_>) -> Vec<Node<'_>> {
    if entry.word().is_some() { vec![entry] } else { entry.items().collect() }
}

/// Players come first, and of them White and Black, so that each has its usual code.
pub fn seating<'t>(game: &Game<'t>) -> Result<Vec<Sitter<'t>>, Fault> {
    if let Some(extra) = game.turn_order.get(MAX_TURNS) {
        return Err(extra.fault(format!("a turn order may have at most {MAX_TURNS} entries")));
    }
    let entries = game.turn_order.iter().map(|&entry| entry_words(entry)).collect_vec();
    let stands = |name, index| {
        entries.iter().any(|it| it.get(index).and_then(|it: &Node<'t>| it.word()) == Some(name))
    };
    let sitter = |(listed, &name): (usize, &&'t str)| {
        let role = match stands(name, 0) {
            true if name.starts_with('?') => Role::Random,
            true => Role::Player,
            false if stands(name, 1) => Role::Puppet,
            false => Role::Neutral,
        };
        Sitter { name, listed: Some(listed), role }
    };
    let mut seating = game.players.iter().enumerate().map(sitter).collect_vec();
    seating.sort_by_key(|sitter| sitter.role);
    if let [first, second, ..] = &mut seating[..]
        && second.role == Role::Player
        && (first.name == "Black" || second.name == "White")
    {
        std::mem::swap(first, second);
    }
    if let [only] = &seating[..] {
        let name = if only.name == "Nobody" { "No one" } else { "Nobody" };
        seating.push(Sitter { name, listed: None, role: Role::Neutral });
    }
    Ok(seating)
}

pub fn read_turns(names: &mut Names<'_, '_>, script: &mut Script) -> Result<(), Fault> {
    let game = names.game;
    for &entry in &game.turn_order {
        if entry.word() == Some("repeat") {
            script.repeat = script.turns.len();
            continue;
        }
        let (player, owner, only) = match entry_words(entry)[..] {
            [player] => (player, player, None),
            [player, owner] if names.find_side(owner).is_some() => (player, owner, None),
            [player, only] => (player, player, Some(only)),
            [player, owner, only] => (player, owner, Some(only)),
            _ => return Err(unknown(entry, "player", None)),
        };
        let (player, owner) = (names.side(player)?, names.side(owner)?);
        let only = only.map(|only| names.move_type(only)).transpose()?;
        script.turns.push(Turn { player, owner, only, ends_round: false, answers: Vec::new() });
    }
    if script.repeat == script.turns.len() {
        let last = game.turn_order[game.turn_order.len() - 1];
        return Err(last.fault("no turn follows `repeat`"));
    }
    for entry in 0..script.turns.len() {
        follow_turn(script, entry);
    }
    Ok(())
}

/// Works out what comes after an entry. A round ends each time that the order comes back to
/// whoever began it or, if it never does so, to its start.
fn follow_turn(script: &mut Script, entry: usize) {
    let (turns, next) = (&script.turns, script.turn_after(entry));
    let (first, owner) = (turns[0].player, turns[entry].owner);
    let cycle = turns[script.repeat..].iter().map(|turn| turn.player == first);
    let ends_round = match cycle.clone().all_equal() {
        true => next <= entry,
        false => turns[next].player == first && turns[entry].player != first,
    };
    let coming = turns[entry..].iter().chain(&turns[script.repeat..]);
    let others = coming.skip_while(|it| it.owner == owner).take_while(|it| it.owner != owner);
    let answers = others.map(|turn| (turn.owner, turn.only)).unique().collect();
    script.turns[entry] = Turn { ends_round, answers, ..turns[entry] };
}

pub fn take_seats(names: &Names<'_, '_>, board: &Board, script: &mut Script) {
    let layout = &names.game.layout;
    script.ways = ways(layout);
    let (declared, spots) = (script.ways.declared, script.ways.spots);
    for (side, sitter) in names.sides().zip(&names.seating) {
        let taken = |way: usize| {
            let (named, opposite) = (way % declared, way / declared * declared);
            Direction(
                (sitter.listed.map_or(named, |it| layout.symmetry[it][named]) + opposite) as u16,
            )
        };
        let zones = layout.zones.values().map(|by_player| {
            let mut zone = vec![false; spots];
            let members = sitter.listed.into_iter().flat_map(|listed| &by_player[listed]);
            members.for_each(|spot| zone[spot.index()] = true);
            zone
        });
        let mut entries = (script.repeat..script.turns.len()).chain(0..script.repeat);
        script.seats.push(Seat {
            role: sitter.role,
            next: next_owner(names, side),
            directions: (0..2 * declared).map(taken).collect(),
            zones: zones.collect(),
            royals: KindSet::default(),
            goal_cells: CellSet::empty(board),
            usual_turn: entries.find(|&entry| script.turns[entry].player == side),
        });
    }
}

/// The next player that the file lists after a side. Where there is only one, any side will do.
fn next_owner(names: &Names<'_, '_>, side: Side) -> Side {
    let listed = |side: Side| names.seating[side.index()].listed;
    let others = names.sides().filter(|&other| other != side && listed(other).is_some());
    let order = |&other: &Side| {
        (
            names.seating[other.index()].role != Role::Player,
            listed(other) < listed(side),
            listed(other),
        )
    };
    others.min_by_key(order).unwrap_or(side)
}

fn ways(layout: &Layout) -> Ways {
    let links = layout.directions.values().cloned().collect_vec();
    let opposites = links.iter().flat_map(|forward| opposite(forward, &links)).collect_vec();
    Ways {
        cells: layout.rectangles.len(),
        spots: layout.spots.len(),
        shelves: layout.shelves.iter().filter_map(|&spot| layout.cell(spot)).collect(),
        declared: links.len(),
        links: [links.concat(), opposites].concat(),
    }
}

/// A direction's links, reversed. Where several lead to one spot, the way back is that of the
/// direction which undoes the most of them.
fn opposite(forward: &[Option<Spot>], all: &[Vec<Option<Spot>>]) -> Vec<Option<Spot>> {
    let links = || (0..).map(Spot).zip(forward).filter_map(|(from, &to)| Some((from, to?)));
    let undone =
        |way: &[Option<Spot>]| links().filter(|&(from, to)| way[to.index()] == Some(from)).count();
    let merges = !links().map(|(_, to)| to).all_unique();
    let best = all.iter().filter(|_| merges).max_by_key(|way| undone(way));
    let mut back = vec![None; forward.len()];
    for (from, to) in links() {
        if back[to.index()].is_none() || best.is_some_and(|way| way[to.index()] == Some(from)) {
            back[to.index()] = Some(from);
        }
    }
    back
}
