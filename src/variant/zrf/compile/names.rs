//! What the words of a game stand for.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use itertools::Itertools;

use super::seats::Sitter;
use crate::board::{Cell, Side};
use crate::tables::KindId;
use crate::tables::script::{Aim, Direction, MAX_ATTRIBUTES, MoveType};
use crate::variant::Fault;
use crate::variant::faults::did_you_mean;
use crate::variant::zrf::Game;
use crate::variant::zrf::syntax::Node;

const MAX_MOVE_TYPES: usize = u8::MAX as usize;

pub struct Names<'g, 't> {
    pub game: &'g Game<'t>,
    /// By side.
    pub seating: Vec<Sitter<'t>>,
    /// In the order in which they were first mentioned.
    pub move_types: IndexSet<&'t str>,
    /// The attributes that some block tests, by bit. No other is kept.
    pub attributes: Vec<&'t str>,
    kinds: HashMap<&'t str, KindId>,
    killed: HashSet<&'g str>,
}

impl<'g, 't> Names<'g, 't> {
    pub fn new(game: &'g Game<'t>, seating: Vec<Sitter<'t>>) -> Result<Self, Fault> {
        let kinds = game.pieces.iter().enumerate();
        Ok(Names {
            game,
            seating,
            move_types: IndexSet::new(),
            attributes: tested_attributes(game)?,
            kinds: kinds.map(|(index, piece)| (piece.name, KindId::new(index))).collect(),
            killed: game.layout.killed.iter().map(String::as_str).collect(),
        })
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        (0..self.seating.len()).map(Side::new)
    }

    pub fn kinds(&self) -> impl Iterator<Item = KindId> + Clone + use<> {
        (0..self.game.pieces.len()).map(KindId::new)
    }

    pub fn find_side(&self, node: Node<'_>) -> Option<Side> {
        let name = node.word()?;
        self.seating.iter().position(|it| it.name == name && it.listed.is_some()).map(Side::new)
    }

    pub fn side(&self, node: Node<'_>) -> Result<Side, Fault> {
        self.find_side(node)
            .ok_or_else(|| unknown(node, "player", self.game.players.iter().copied()))
    }

    pub fn find_kind(&self, node: Node<'_>) -> Option<KindId> {
        self.kinds.get(node.word()?).copied()
    }

    pub fn kind(&self, node: Node<'_>) -> Result<KindId, Fault> {
        let known = self.game.pieces.iter().map(|piece| piece.name);
        self.find_kind(node).ok_or_else(|| unknown(node, "piece", known))
    }

    pub fn move_type(&mut self, node: Node<'t>) -> Result<MoveType, Fault> {
        match self.move_types.insert_full(node.name("a move type")?).0 {
            index @ ..MAX_MOVE_TYPES => Ok(MoveType(index as u8)),
            _ => Err(node.fault(format!("a game may have at most {MAX_MOVE_TYPES} move types"))),
        }
    }

    pub fn attribute(&self, name: &str) -> Option<u8> {
        self.attributes.iter().position(|&known| known == name).map(|bit| bit as u8)
    }

    pub fn find_zone(&self, node: Node<'_>) -> Option<usize> {
        self.game.layout.zones.get_index_of(node.word()?)
    }

    pub fn zone(&self, node: Node<'_>) -> Result<usize, Fault> {
        let known = self.game.layout.zones.keys().map(String::as_str);
        self.find_zone(node).ok_or_else(|| unknown(node, "zone", known))
    }

    /// A direction's name, or `(opposite …)` of one.
    pub fn find_direction(&self, node: Node<'_>) -> Option<Direction> {
        let directions = &self.game.layout.directions;
        let index = match node.headed() {
            Some(("opposite", mut rest)) => {
                (self.find_direction(rest.next()?)?.index() + directions.len())
                    % (2 * directions.len())
            }
            _ => directions.get_index_of(node.word()?)?,
        };
        Some(Direction(index as u16))
    }

    /// One that was killed is still a name, of nowhere.
    pub fn find_position(&self, node: Node<'_>) -> Option<Aim> {
        let name = node.word()?;
        let living = self.game.layout.spots.get(name).copied().map(Aim::At);
        living.or_else(|| self.killed.contains(name).then_some(Aim::Nowhere))
    }

    pub fn find_aim(&self, node: Node<'_>) -> Option<Aim> {
        self.find_direction(node).map(Aim::Step).or_else(|| self.find_position(node))
    }

    /// A direction or a position. With neither, the cursor is meant.
    pub fn aim(&self, node: Option<Node<'_>>) -> Result<Aim, Fault> {
        let Some(node) = node else { return Ok(Aim::Cursor) };
        self.find_aim(node).ok_or_else(|| {
            let inner =
                node.headed().filter(|(head, _)| *head == "opposite").and_then(|it| it.1.peek());
            unknown(inner.unwrap_or(node), "direction or position", self.places())
        })
    }

    /// The names of the directions and the positions.
    pub fn places(&self) -> impl Iterator<Item = &'g str> + use<'g> {
        let layout = &self.game.layout;
        layout.directions.keys().chain(layout.spots.keys()).map(String::as_str)
    }

    /// The cells of a position or of a side's zone. A dummy or a killed position has none.
    pub fn find_cells(&self, node: Node<'_>, side: Side) -> Option<Vec<Cell>> {
        let layout = &self.game.layout;
        if self.find_position(node).is_some() {
            let spot = layout.spots.get(node.word()?);
            return Some(spot.and_then(|&spot| layout.cell(spot)).into_iter().collect());
        }
        let by_player = &layout.zones[self.find_zone(node)?];
        let spots = self.seating[side.index()].listed.into_iter().flat_map(|it| &by_player[it]);
        Some(spots.filter_map(|&spot| layout.cell(spot)).collect())
    }
}

/// A fault for a word that names no such thing.
pub fn unknown<'a>(node: Node<'_>, what: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    match node.word() {
        Some(word) => {
            node.fault(format!("there is no {what} called `{node}`{}", did_you_mean(word, known)))
        }
        None => node.unexpected(&format!("the name of a {what}")),
    }
}

/// The attributes that are declared and tested, by name, so that a hash does not depend on order.
fn tested_attributes<'t>(game: &Game<'t>) -> Result<Vec<&'t str>, Fault> {
    fn note<'t>(node: Node<'t>, untested: &mut HashSet<&'t str>) {
        if let Some(word) = node.word() {
            untested.remove(
                word.strip_prefix("not-").filter(|it| untested.contains(it)).unwrap_or(word),
            );
        }
        let is_setting = node.headed().is_some_and(|(head, _)| head == "set-attribute");
        for item in node.items().skip(if is_setting { 2 } else { 0 }) {
            if !untested.is_empty() {
                note(item, untested);
            }
        }
    }
    let declared = game.pieces.iter().flat_map(|piece| &piece.attributes).map(|&(name, _)| name);
    let mut untested: HashSet<&str> = declared.clone().collect();
    let blocks = game.pieces.iter().flat_map(|piece| piece.moves.iter().chain(&piece.drops));
    blocks.for_each(|&block| note(block, &mut untested));
    let tested = declared.filter(|name| !untested.contains(name)).sorted().dedup().collect_vec();
    if tested.len() > MAX_ATTRIBUTES {
        let limit = format!("a game may test at most {MAX_ATTRIBUTES} attributes");
        return Err(game.node.fault(format!("{limit}, and this tests {}", tested.len())));
    }
    Ok(tested)
}
