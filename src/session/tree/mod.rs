//! A game as a tree of moves: the main line of `move_log`, and the side lines of `move_comment`.
//!
//! A [`Tree`] is [`read`] from a snapshot, [annotated](annotation), and [written](write) back.

mod annotation;
mod read;
mod write;

use std::iter::successors;
use std::ops::Index;
use std::sync::Arc;

pub use self::annotation::Annotation;
use super::{Moment, Ply, Remark, Replay};
use crate::rules::{Move, Outcome, Position, Setup};
use crate::store::Findings;
use crate::tables::Rules;
use crate::variant::Variant;

/// The plies that lead to a node, as they are stored. Unlike its id, this outlasts a change.
pub type Path = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A position, with the ply that led to it.
#[derive(Clone)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// The first goes on with this node's line, and the others begin side lines.
    pub children: Vec<NodeId>,
    /// How many plies it is from the start, which alone has no ply.
    pub depth: usize,
    pub ply: Option<Ply>,
    /// What is said before the first move of a side line.
    pub lead: Vec<Remark>,
    /// What is said after the ply. A side line is among them only if it cannot be played.
    pub remarks: Vec<Remark>,
}

#[derive(Clone)]
pub struct Tree {
    variant: Arc<Variant>,
    start: Setup,
    nodes: Vec<Node>,
    /// The start, the plies of the log, and then those that can be redone.
    main: Vec<NodeId>,
    /// How many plies the log has.
    played: usize,
    /// A result that the players gave.
    verdict: Option<Outcome>,
    /// What a review had found in the plies that a change then took out of the log.
    pub(super) findings: Arc<Findings>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl Tree {
    pub const START: NodeId = NodeId(0);

    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub fn start(&self) -> &Setup {
        &self.start
    }

    pub fn rules(&self) -> &Rules {
        &self.variant.rules
    }

    /// An id may be of an earlier tree.
    pub fn has(&self, node: NodeId) -> bool {
        node.0 < self.nodes.len()
    }

    /// From the start, with the plies that can be redone.
    pub fn main_line(&self) -> &[NodeId] {
        &self.main
    }

    /// Where the game stands.
    pub fn present(&self) -> NodeId {
        self.main[self.played]
    }

    pub fn is_main(&self, node: NodeId) -> bool {
        self.main.get(self[node].depth) == Some(&node)
    }

    /// A node's ply in `move_log`, if it is there.
    pub fn logged_ply(&self, node: NodeId) -> Option<usize> {
        Some(self[node].depth).filter(|&depth| depth <= self.played && self.is_main(node))
    }

    /// A node and all that it comes from, back to the start.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].parent)
    }

    /// A node and the rest of its line.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].children.first().copied())
    }

    /// The last node of the main line on the way to this one.
    pub fn fork(&self, node: NodeId) -> NodeId {
        self.ancestry(node).find(|&it| self.is_main(it)).unwrap_or(Tree::START)
    }

    /// The first moves of the lines that could have been played in a node's place, if it goes on
    /// with its parent's line.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        match self[node].parent.map(|parent| &self[parent].children[..]) {
            Some([first, others @ ..]) if *first == node => others,
            _ => &[],
        }
    }

    pub fn plies_to(&self, node: NodeId) -> Vec<&Ply> {
        let mut plies: Vec<&Ply> =
            self.ancestry(node).filter_map(|it| self[it].ply.as_ref()).collect();
        plies.reverse();
        plies
    }

    pub fn path(&self, node: NodeId) -> Path {
        self.plies_to(node).iter().map(|ply| ply.deed_text(self.rules()).into_owned()).collect()
    }

    /// Follows a path as far as the tree has it.
    pub fn nearest(&self, path: &[String]) -> NodeId {
        let mut node = Tree::START;
        for deed in path {
            let Some(child) = self.child(node, deed) else { break };
            node = child;
        }
        node
    }

    /// Where a move, in coordinates, leads from a node.
    pub fn child(&self, node: NodeId, deed: &str) -> Option<NodeId> {
        let is_it = |ply: &Ply| ply.deed_text(self.rules()) == deed;
        self[node].children.iter().copied().find(|&it| self[it].ply.as_ref().is_some_and(is_it))
    }

    pub fn moment(&self, node: NodeId) -> Moment {
        Moment::new(&self.replay_to(node), &self.plies_to(node))
    }

    /// Shows every move with the position in which it is made.
    pub fn visit(&self, mut look: impl FnMut(NodeId, &mut Position, Move)) {
        let (mut replay, mut depth) = (self.replay_to(Tree::START), 0);
        // The main line comes last, since its edits cannot be taken back.
        let mut waiting = self[Tree::START].children.clone();
        while let Some(id) = waiting.pop() {
            let node = &self[id];
            (node.depth..=depth).for_each(|_| replay.take_back());
            let Some(ply) = &node.ply else { continue };
            if let (Some(played), Ok(position)) = (ply.played(), replay.position_mut()) {
                look(id, position, played.mv);
            }
            replay.advance(&ply.action);
            depth = node.depth;
            waiting.extend(&node.children);
        }
    }

    fn replay_to(&self, node: NodeId) -> Replay {
        let mut replay = Replay::new(self.variant.clone(), &self.start);
        self.plies_to(node).iter().for_each(|ply| replay.advance(&ply.action));
        replay
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0]
    }

    /// The node that a ply leads to, which is added after the others if it is new.
    fn grow(&mut self, parent: NodeId, mut ply: Ply) -> NodeId {
        if let Some(known) = self.child(parent, &ply.deed_text(self.rules())) {
            return known;
        }
        let (id, remarks) = (NodeId(self.nodes.len()), std::mem::take(&mut ply.notes.remarks));
        self.nodes.push(Node {
            parent: Some(parent),
            children: Vec::new(),
            depth: self[parent].depth + 1,
            ply: Some(ply),
            lead: Vec::new(),
            remarks,
        });
        self.node_mut(parent).children.push(id);
        id
    }

    fn is_move(&self, node: NodeId) -> bool {
        self[node].ply.as_ref().is_some_and(|ply| ply.played().is_some())
    }
}
