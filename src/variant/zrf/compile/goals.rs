//! Win, loss, draw and count conditions, spelt out for each side that they name.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::blocks::{argument, no_more, phrase};
use super::names::{Names, unknown};
use crate::board::{Cell, Side};
use crate::tables::script::{Award, Goal, Objective, Occupant, Owner, Role, Script, Slot};
use crate::tables::{Fate, KindSet};
use crate::variant::Fault;
use crate::variant::zrf::syntax::{Node, Nodes};

/// The most different `captured` goals, counted for each side: the position has a bit for each.
const MAX_WATCHED: usize = u32::BITS as usize;
/// The most cells that all the patterns of a game may name, a relative one in each of its places.
const MAX_PATTERN_CELLS: usize = 2_000_000;

const GOALS: [&str; 11] = [
    "and",
    "or",
    "not",
    "stalemated",
    "checkmated",
    "captured",
    "repetition",
    "pieces-remaining",
    "total-piece-count",
    "absolute-config",
    "relative-config",
];

pub fn read(names: &Names<'_, '_>, script: &mut Script) -> Result<(), Fault> {
    let mut pattern_cells = 0;
    for &node in &names.game.goals {
        let award = match node.headed().map(|(head, _)| head) {
            Some("win-condition") => Award::Fate(Fate::Win),
            Some("loss-condition") => Award::Fate(Fate::Loss),
            Some("draw-condition") => Award::Fate(Fate::Draw),
            _ => Award::Count,
        };
        let (sides, goal): (Vec<Side>, _) = match node.rest().collect_vec()[..] {
            [players, goal] => (named_sides(names, players)?, goal),
            [goal] => {
                (names.sides().filter(|&it| script.seat(it).role == Role::Player).collect(), goal)
            }
            _ => return Err(node.fault(format!("`{node}` takes a list of players, and one goal"))),
        };
        let goals = sides.into_iter().map(|side| {
            let mut reader = Reader { names, script, side, pattern_cells: &mut pattern_cells };
            Ok((side, reader.goal(goal)?))
        });
        let goals = goals.collect::<Result<_, Fault>>()?;
        script.objectives.push(Objective { award, goals });
    }
    Ok(())
}

/// A variant may inherit a goal that also names players which it lacks.
fn named_sides(names: &Names<'_, '_>, players: Node<'_>) -> Result<Vec<Side>, Fault> {
    let listed = if players.word().is_some() { vec![players] } else { players.items().collect() };
    let sides = listed.iter().filter_map(|&player| names.find_side(player)).unique().collect_vec();
    match listed.first() {
        Some(&first)
            if sides.is_empty() && names.game.node.rest().headed("players").next().is_none() =>
        {
            names.side(first).map(|side| vec![side])
        }
        _ => Ok(sides),
    }
}

/// Reads goals as one side sees them.
struct Reader<'a, 'g, 't> {
    names: &'a Names<'g, 't>,
    script: &'a mut Script,
    side: Side,
    pattern_cells: &'a mut usize,
}

impl Reader<'_, '_, '_> {
    fn goal(&mut self, node: Node<'_>) -> Result<Goal, Fault> {
        let (head, mut rest) = phrase(node).ok_or_else(|| node.unexpected("a goal"))?;
        let goal = match head {
            "stalemated" => Goal::Stalemated,
            "repetition" => Goal::Repetition,
            "checkmated" => {
                let kinds = self.kinds(&mut rest)?;
                let royals = &mut self.script.seats[self.side.index()].royals;
                *royals = royals.or(kinds);
                Goal::Checkmated
            }
            "captured" => self.captured(node, &mut rest)?,
            "pieces-remaining" | "total-piece-count" => Goal::Count {
                side: (head == "pieces-remaining").then_some(self.side),
                count: argument(node, &mut rest, "a number")?.number()?,
                kind: rest.next().map(|kind| self.names.kind(kind)).transpose()?,
            },
            "absolute-config" => return self.absolute(node, rest),
            "relative-config" => return self.relative(node, rest),
            "and" => return Ok(Goal::All(rest.map(|part| self.goal(part)).try_collect()?)),
            "or" => return Ok(Goal::Any(rest.map(|part| self.goal(part)).try_collect()?)),
            "not" => Goal::Not(Box::new(self.goal(argument(node, &mut rest, "a goal")?)?)),
            _ => return Err(unknown(node.items().next().unwrap_or(node), "goal", GOALS)),
        };
        no_more(rest).map(|()| goal)
    }

    fn kinds(&self, rest: &mut Nodes<'_>) -> Result<KindSet, Fault> {
        rest.map(|kind| self.names.kind(kind)).collect()
    }

    fn captured(&mut self, node: Node<'_>, rest: &mut Nodes<'_>) -> Result<Goal, Fault> {
        let loss = (self.side, self.kinds(rest)?);
        let watched = &mut self.script.watched;
        let bit = watched.iter().position(|known| *known == loss).unwrap_or_else(|| {
            watched.push(loss);
            watched.len() - 1
        });
        if bit >= MAX_WATCHED {
            let limit = format!("a game may have at most {MAX_WATCHED} `captured` goals");
            return Err(node.fault(format!("{limit}, counting each once for each of its players")));
        }
        Ok(Goal::Captured(bit as u8))
    }

    /// Occupants, and then a list of positions and zones, or just one.
    fn absolute(&mut self, node: Node<'_>, rest: Nodes<'_>) -> Result<Goal, Fault> {
        let items = rest.collect_vec();
        let Some((&places, occupants @ [_, ..])) = items.split_last() else {
            return Err(node.fault("`absolute-config` takes pieces, and then a list of positions"));
        };
        let occupants: SmallVec<_> = occupants.iter().map(|&it| self.occupant(it)).try_collect()?;
        let places = if places.word().is_some() { vec![places] } else { places.items().collect() };
        let mut slots = Vec::new();
        for place in places {
            let layout = &self.names.game.layout;
            let known = layout.zones.keys().chain(layout.spots.keys()).map(String::as_str);
            let cells = self.names.find_cells(place, self.side);
            let cells = cells.ok_or_else(|| unknown(place, "position or zone", known))?;
            self.spend(node, cells.len() * occupants.len())?;
            let goal_cells = &mut self.script.seats[self.side.index()].goal_cells;
            cells.iter().for_each(|&cell| goal_cells.insert(cell));
            slots.push(Slot { cells: cells.into(), occupants: occupants.clone() });
        }
        Ok(Goal::Pattern(vec![slots]))
    }

    /// Occupants with directions between them, laid out from every cell where they fit.
    fn relative<'t>(&mut self, node: Node<'t>, mut rest: Nodes<'t>) -> Result<Goal, Fault> {
        let mut chain = vec![(Vec::new(), self.occupant(argument(node, &mut rest, "a piece")?)?)];
        while !rest.is_empty() {
            let mut ways = Vec::new();
            // Where a piece and a direction have one name, they take turns.
            while let Some(way) =
                rest.peek().filter(|&it| ways.is_empty() || self.names.find_kind(it).is_none())
            {
                let Some(direction) = self.names.find_direction(way) else { break };
                ways.push(direction);
                rest.next();
            }
            let item = argument(node, &mut rest, "a piece after its last direction")?;
            if ways.is_empty() {
                return Err(unknown(item, "direction", self.names.places()));
            }
            chain.push((ways, self.occupant(item)?));
        }
        self.spend(node, self.script.ways.cells * node.items().count())?;
        let (script, side) = (&*self.script, self.side);
        let laid_out = |mut cell: Cell| {
            let slots = chain.iter().map(|(ways, occupant)| {
                cell = ways.iter().try_fold(cell, |from, &way| script.step(side, from, way))?;
                Some(Slot { cells: smallvec![cell], occupants: smallvec![*occupant] })
            });
            slots.collect::<Option<Vec<Slot>>>()
        };
        Ok(Goal::Pattern((0..script.ways.cells).map(Cell::new).filter_map(laid_out).collect()))
    }

    fn occupant(&self, node: Node<'_>) -> Result<Occupant, Fault> {
        let Some((head, mut rest)) = node.headed() else {
            return Ok(Occupant {
                kind: self.names.kind(node)?,
                owner: Owner::Own,
                is_negated: false,
            });
        };
        let inner = self.occupant(argument(node, &mut rest, "a piece")?)?;
        no_more(rest)?;
        match head {
            "not" => Ok(Occupant { is_negated: !inner.is_negated, ..inner }),
            "opponent" => Ok(Occupant { owner: Owner::Opponent, ..inner }),
            "any-owner" => Ok(Occupant { owner: Owner::Anyone, ..inner }),
            _ => Err(node.unexpected("a piece, `(opponent …)`, `(any-owner …)` or `(not …)`")),
        }
    }

    fn spend(&mut self, node: Node<'_>, cells: usize) -> Result<(), Fault> {
        *self.pattern_cells += cells;
        if *self.pattern_cells > MAX_PATTERN_CELLS {
            return Err(
                node.fault(format!("a game's goals may name at most {MAX_PATTERN_CELLS} cells"))
            );
        }
        Ok(())
    }
}
