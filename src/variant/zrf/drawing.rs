//! Carrying out the instructions of a `(board …)` section, in their order.

use indexmap::IndexMap;
use itertools::Itertools;

use super::syntax::Node;
use crate::variant::faults::did_you_mean;
use crate::variant::{Fault, Rectangle};

/// The most positions that a board may declare, dummy and killed ones included.
const MAX_POSITIONS: usize = 10_000;
const MAX_DIRECTIONS: usize = 500;
const MAX_ZONES: usize = 2000;
/// The most positions that a board's zones may have between them, counted for each player.
const MAX_ZONE_POSITIONS: usize = 2_000_000;
/// The most links that unlinking and killing positions may go over.
const MAX_LINKS_SEARCHED: usize = 1_000_000_000;
/// The longest name of a position, in bytes.
const MAX_NAME: usize = 100;
const MAX_DIMENSIONS: usize = 10;
/// The most lists that a board may hold.
const MAX_INSTRUCTIONS: usize = 5000;
/// How far from its corner a board may reach, in pixels.
const MAX_PIXELS: i32 = 100_000;

const INSTRUCTIONS: [&str; 9] = [
    "image",
    "grid",
    "positions",
    "dummy",
    "links",
    "unlink",
    "kill-positions",
    "symmetry",
    "zone",
];

pub struct Position {
    /// A dummy has none.
    pub rectangle: Option<Rectangle>,
    pub is_killed: bool,
}

/// A board as the file has it, with positions numbered as they are declared.
#[derive(Default)]
pub struct Drawing<'t> {
    pub positions: IndexMap<String, Position>,
    /// By direction, then by position.
    pub links: IndexMap<&'t str, Vec<Option<u16>>>,
    pub symmetry: Vec<Vec<usize>>,
    pub zones: IndexMap<&'t str, Vec<Vec<usize>>>,
    pub images: Vec<String>,
    /// How many positions have been declared, each time that they were.
    declarations: usize,
    zone_positions: usize,
    links_searched: usize,
}

/// One of a grid's dimensions.
struct Dimension<'t> {
    labels: Vec<&'t str>,
    step: (i32, i32),
}

impl<'t> Drawing<'t> {
    pub fn read(sections: &[Node<'t>], players: &[&str]) -> Result<Drawing<'t>, Fault> {
        let instructions = sections.iter().flat_map(|section| section.rest());
        let instructions = instructions.take(MAX_INSTRUCTIONS + 1).collect_vec();
        if let Some(extra) = instructions.get(MAX_INSTRUCTIONS) {
            return Err(extra.fault(format!("a board may hold at most {MAX_INSTRUCTIONS} lists")));
        }
        let headed = |head: &'static str| {
            instructions
                .iter()
                .copied()
                .filter(move |it| it.headed().is_some_and(|it| it.0 == head))
        };
        let mut drawing = Drawing::default();
        // Every position is declared first, so that a link may come before its ends.
        let declared: Vec<Vec<usize>> =
            instructions.iter().map(|&instruction| drawing.declare(instruction)).try_collect()?;
        for (&instruction, declared) in instructions.iter().zip(&declared) {
            declared.iter().for_each(|&position| drawing.positions[position].is_killed = false);
            drawing.link(instruction, declared)?;
        }
        drawing.symmetry = vec![(0..drawing.links.len()).collect(); players.len()];
        headed("symmetry").try_for_each(|symmetry| drawing.mirror(symmetry, players))?;
        headed("zone").try_for_each(|zone| drawing.add_zone(zone, players))?;
        let images = headed("image").flat_map(Node::rest).filter_map(Node::spelling);
        drawing.images = images.map(str::to_owned).collect();
        Ok(drawing)
    }

    /// Adds the positions that an instruction declares, and gives their numbers.
    fn declare(&mut self, instruction: Node<'t>) -> Result<Vec<usize>, Fault> {
        match instruction.headed() {
            Some(("grid", _)) => self.declare_grid(instruction),
            Some(("dummy", names)) => {
                names.map(|it| self.add(it, it.name("a position's name")?.into(), None)).collect()
            }
            Some(("positions", lists)) => lists.map(|list| self.declare_single(list)).collect(),
            Some((head, _)) if INSTRUCTIONS.contains(&head) => Ok(Vec::new()),
            head => {
                let hint = did_you_mean(head.map_or("", |(head, _)| head), INSTRUCTIONS);
                Err(instruction.fault(format!("`{instruction}` is no part of a board{hint}")))
            }
        }
    }

    fn declare_single(&mut self, list: Node<'t>) -> Result<usize, Fault> {
        let wanted = "a position as `(name left top right bottom)`";
        let (name, _) = list.headed().ok_or_else(|| list.unexpected(wanted))?;
        self.add(list, name.to_owned(), Some(rectangle(list)?))
    }

    /// The last dimension runs fastest.
    fn declare_grid(&mut self, grid: Node<'t>) -> Result<Vec<usize>, Fault> {
        let (start, dimensions) = (rectangle(part(grid, "start-rectangle")?)?, dimensions(grid)?);
        let points = dimensions.iter().map(|it| 0..it.labels.len()).multi_cartesian_product();
        let declare = |point: Vec<usize>| {
            let (mut name, mut rectangle) = (String::new(), start);
            for (dimension, index) in dimensions.iter().zip(point) {
                name.push_str(dimension.labels[index]);
                rectangle.left += dimension.step.0 * index as i32;
                rectangle.top += dimension.step.1 * index as i32;
                if rectangle.left.abs().max(rectangle.top.abs()) > MAX_PIXELS {
                    return Err(too_far(grid));
                }
            }
            self.add(grid, name, Some(rectangle))
        };
        points.map(declare).collect()
    }

    fn add(
        &mut self,
        at: Node<'_>,
        name: String,
        drawn: Option<Rectangle>,
    ) -> Result<usize, Fault> {
        self.declarations += 1;
        if self.declarations > MAX_POSITIONS {
            return Err(at.fault(format!("a board may declare at most {MAX_POSITIONS} positions")));
        }
        if name.len() > MAX_NAME {
            return Err(at.fault(format!("a position's name may have at most {MAX_NAME} letters")));
        }
        Ok(self.positions.insert_full(name, Position { rectangle: drawn, is_killed: false }).0)
    }

    fn link(&mut self, instruction: Node<'t>, declared: &[usize]) -> Result<(), Fault> {
        match instruction.headed() {
            Some(("grid", _)) => self.link_grid(instruction, declared)?,
            Some(("links", mut items)) => {
                let name = items.next().ok_or_else(|| instruction.fault("`links` needs a name"))?;
                let direction = self.add_direction(name)?;
                for link in items {
                    let (from, to) = pair(link, "a link as `(from to)`")?;
                    let (from, to) = (self.position(from)?, self.position(to)?);
                    self.links[direction][from] = Some(to as u16);
                }
            }
            Some(("kill-positions", names)) => {
                let killed: Vec<usize> = names.map(|name| self.position(name)).try_collect()?;
                killed.iter().for_each(|&position| self.positions[position].is_killed = true);
                self.isolate(&killed);
            }
            Some(("unlink", items)) => {
                let (names, pairs): (Vec<_>, Vec<_>) = items.partition(|it| it.word().is_some());
                let alone: Vec<usize> = names.iter().map(|&it| self.position(it)).try_collect()?;
                self.isolate(&alone);
                pairs.into_iter().try_for_each(|link| self.unlink(link))?;
            }
            _ => {}
        }
        if self.links_searched > MAX_LINKS_SEARCHED {
            let millions = MAX_LINKS_SEARCHED / 1_000_000;
            return Err(instruction.fault(format!("`unlink` and `kill-positions` may search at most {millions} million links; join their lists")));
        }
        Ok(())
    }

    fn link_grid(&mut self, grid: Node<'t>, declared: &[usize]) -> Result<(), Fault> {
        let sizes = dimensions(grid)?.iter().map(|it| it.labels.len() as i64).collect_vec();
        let lists = grid.rest().headed("directions").flat_map(Node::rest);
        for (count, list) in lists.enumerate() {
            let wanted = "a direction as `(name step step)`";
            let name = list.items().next().ok_or_else(|| list.unexpected(wanted))?;
            let direction = self.add_direction(name)?;
            if count == MAX_DIRECTIONS {
                return Err(too_many_directions(name));
            }
            // Steps left out are 0, and any too many are ignored.
            let mut steps: Vec<i32> = list.rest().map(Node::number).try_collect()?;
            steps.resize(sizes.len(), 0);
            let target = |index: usize| {
                let (mut rest, mut target, mut stride) = (index as i64, 0, 1);
                for (&size, &step) in sizes.iter().zip(&steps).rev() {
                    let along = Some(rest % size + i64::from(step));
                    target += stride * along.filter(|along| (0..size).contains(along))?;
                    (rest, stride) = (rest / size, stride * size);
                }
                Some(declared[target as usize] as u16)
            };
            for (index, &from) in declared.iter().enumerate() {
                let link = &mut self.links[direction][from];
                *link = target(index).or(*link);
            }
        }
        Ok(())
    }

    /// Cuts every link to or from these positions.
    fn isolate(&mut self, positions: &[usize]) {
        if positions.is_empty() {
            return;
        }
        self.links_searched += self.links.len() * self.positions.len();
        let mut is_cut = vec![false; self.positions.len()];
        positions.iter().for_each(|&position| is_cut[position] = true);
        for (from, link) in self.links.values_mut().flat_map(|links| links.iter_mut().enumerate()) {
            link.take_if(|to| is_cut[from] || is_cut[usize::from(*to)]);
        }
    }

    /// `(a b)` cuts the links between two positions, and `(a n)` one link.
    fn unlink(&mut self, link: Node<'t>) -> Result<(), Fault> {
        let (from, to) = pair(link, "a position, or two in a list")?;
        let from = self.position(from)?;
        match (self.position(to), to.word().and_then(|name| self.links.get_mut(name))) {
            (Err(_), Some(links)) => links[from] = None,
            (to, _) => {
                let to = to?;
                for links in self.links.values_mut() {
                    links[from].take_if(|end| usize::from(*end) == to);
                    links[to].take_if(|end| usize::from(*end) == from);
                }
            }
        }
        Ok(())
    }

    fn mirror(&mut self, symmetry: Node<'t>, players: &[&str]) -> Result<(), Fault> {
        let (names, pairs): (Vec<_>, Vec<_>) = symmetry.rest().partition(|it| it.word().is_some());
        for player in listed_players(names, players) {
            for &list in &pairs {
                let (named, taken) = pair(list, "two directions in a list")?;
                // No rule can step in a direction that the board lacks.
                if let Ok(named) = self.direction(named) {
                    self.symmetry[player][named] = self.direction(taken)?;
                }
            }
        }
        Ok(())
    }

    fn add_zone(&mut self, zone: Node<'t>, players: &[&str]) -> Result<(), Fault> {
        let name = part(zone, "name")?;
        let name = name.rest().next().unwrap_or(name).name("a zone's name")?;
        let items = |head: &'static str| zone.rest().headed(head).flat_map(Node::rest);
        let positions: Vec<usize> = items("positions").map(|it| self.position(it)).try_collect()?;
        let by_player = self.zones.entry(name).or_insert_with(|| vec![Vec::new(); players.len()]);
        for player in listed_players(items("players"), players) {
            self.zone_positions += positions.len();
            if self.zone_positions > MAX_ZONE_POSITIONS {
                return Err(zone.fault(format!("a board's zones may list at most {MAX_ZONE_POSITIONS} positions, counted for each player")));
            }
            by_player[player] =
                by_player[player].iter().chain(&positions).copied().unique().collect();
        }
        match self.zones.len() <= MAX_ZONES {
            true => Ok(()),
            false => Err(zone.fault(format!("a board may have at most {MAX_ZONES} zones"))),
        }
    }

    fn add_direction(&mut self, name: Node<'t>) -> Result<usize, Fault> {
        let entry = self.links.entry(name.name("a direction's name")?);
        let direction = entry.index();
        entry.or_insert_with(|| vec![None; self.positions.len()]);
        if direction < MAX_DIRECTIONS { Ok(direction) } else { Err(too_many_directions(name)) }
    }

    fn position(&self, name: Node<'_>) -> Result<usize, Fault> {
        let found = self.positions.get_index_of(name.name("a position's name")?);
        found.ok_or_else(|| name.fault(format!("the board has no position `{name}`")))
    }

    fn direction(&self, name: Node<'_>) -> Result<usize, Fault> {
        let found = self.links.get_index_of(name.name("a direction's name")?);
        found.ok_or_else(|| name.fault(format!("the board has no direction `{name}`")))
    }
}

/// A board is often shared with variants for more players, so one who is not playing is no fault.
fn listed_players<'t>(names: impl IntoIterator<Item = Node<'t>>, players: &[&str]) -> Vec<usize> {
    let number = |name: Node<'_>| players.iter().position(|&player| name.word() == Some(player));
    names.into_iter().filter_map(number).unique().collect()
}

fn part<'t>(list: Node<'t>, head: &str) -> Result<Node<'t>, Fault> {
    let part = list.rest().headed(head).next();
    part.ok_or_else(|| list.fault(format!("`{list}` lacks its `({head} …)`")))
}

fn pair<'t>(list: Node<'t>, wanted: &str) -> Result<(Node<'t>, Node<'t>), Fault> {
    list.items().collect_tuple().ok_or_else(|| list.unexpected(wanted))
}

fn pixels(number: Node<'_>) -> Result<i32, Fault> {
    let pixels: i32 = number.number()?;
    if (-MAX_PIXELS..=MAX_PIXELS).contains(&pixels) { Ok(pixels) } else { Err(too_far(number)) }
}

/// The four numbers after a list's first word.
fn rectangle(list: Node<'_>) -> Result<Rectangle, Fault> {
    let Some((left, top, right, bottom)) = list.rest().map(pixels).collect_tuple() else {
        return Err(list.fault(format!("`{list}` takes four numbers: left, top, right and bottom")));
    };
    let (left, top, right, bottom) = (left?, top?, right?, bottom?);
    let (width, height) = ((right - left).abs().max(1), (bottom - top).abs().max(1));
    Ok(Rectangle { left: left.min(right), top: top.min(bottom), width, height })
}

fn dimensions(grid: Node<'_>) -> Result<Vec<Dimension<'_>>, Fault> {
    let list = part(grid, "dimensions")?;
    let dimensions: Vec<Dimension<'_>> =
        list.rest().take(MAX_DIMENSIONS + 1).map(dimension).try_collect()?;
    match dimensions.len() {
        1..=MAX_DIMENSIONS => Ok(dimensions),
        _ => Err(list.fault(format!("a grid has from 1 to {MAX_DIMENSIONS} dimensions"))),
    }
}

fn dimension(list: Node<'_>) -> Result<Dimension<'_>, Fault> {
    let wanted = "a dimension as `(\"a/b/c\" (across down))`";
    let (labels, step) = pair(list, wanted)?;
    let labels = labels.spelling().ok_or_else(|| list.unexpected(wanted))?;
    let (across, down) = pair(step, "a step in pixels as `(across down)`")?;
    let labels = labels.split('/').map(str::trim).take(MAX_POSITIONS + 1).collect();
    Ok(Dimension { labels, step: (pixels(across)?, pixels(down)?) })
}

fn too_far(node: Node<'_>) -> Fault {
    node.fault(format!("a board may reach at most {MAX_PIXELS} pixels from its corner"))
}

fn too_many_directions(node: Node<'_>) -> Fault {
    node.fault(format!("a board may have at most {MAX_DIRECTIONS} directions"))
}
