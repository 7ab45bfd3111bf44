//! Where in the game's tree the board stands, and the steps from there.

use std::collections::HashMap;
use std::sync::Arc;

use super::BoardState;
use crate::session::{NodeId, Path, Tree};
use crate::window::input::Browse;

impl BoardState {
    pub fn node(&self) -> NodeId {
        self.shown.0
    }

    pub fn path(&self) -> Path {
        self.tree.path(self.node())
    }

    pub fn plies_shown(&self) -> usize {
        self.tree[self.node()].depth
    }

    /// How many of the plies on show are the game's own.
    pub fn plies_of_the_game(&self) -> usize {
        self.tree[self.tree.fork(self.node())].depth
    }

    /// The ply on show, if `move_log` has it.
    pub fn logged_ply(&self) -> Option<usize> {
        self.tree.logged_ply(self.node())
    }

    pub fn is_looking_back(&self) -> bool {
        self.node() != self.tree.present()
    }

    pub fn is_on_side_line(&self) -> bool {
        !self.tree.is_main(self.node())
    }

    /// The moves that are written in the game's own way.
    pub fn names(&self) -> &Arc<HashMap<NodeId, String>> {
        &self.names
    }

    /// A node's ply with its number: "12... Nf6".
    pub fn numbered(&self, node: NodeId) -> Option<String> {
        let ply = self.tree[node].ply.as_ref()?;
        let numbered = ply.numbered(self.rules());
        let own = self.names.get(&node).zip(numbered.strip_suffix(ply.text()));
        Some(own.map_or(numbered.clone(), |(name, number)| format!("{number}{name}")))
    }

    /// Shows a node's position. The game itself is not touched.
    pub fn go_to(&mut self, node: NodeId) {
        if !self.tree.has(node) {
            return;
        }
        self.cancel();
        if node != self.node() {
            (self.hint, self.analysis) = (None, None);
        }
        (self.shown, self.remark) = ((node, self.tree.moment(node)), None);
        self.study();
    }

    /// Goes as far along a path as the tree has it.
    pub fn follow_path(&mut self, path: &[String]) {
        self.go_to(self.tree.nearest(path));
    }

    /// Shows the main line after so many plies, if it has them.
    pub fn look_at(&mut self, plies: usize) {
        if let Some(&node) = self.tree.main_line().get(plies) {
            self.go_to(node);
        }
    }

    pub fn browse(&mut self, step: Browse) {
        let (tree, node) = (&self.tree, self.node());
        let next = match step {
            Browse::Start => Some(Tree::START),
            Browse::Back => tree[node].parent,
            Browse::Forward => tree[node].children.first().copied(),
            Browse::Present => Some(tree.present()),
            Browse::Branch(by) => self.branch(by),
            Browse::To(node) => Some(node),
        };
        next.into_iter().for_each(|node| self.go_to(node));
    }

    /// On the main line only the move on show has branches. A side line has those of its first move.
    fn branch(&self, by: isize) -> Option<NodeId> {
        let tree = &self.tree;
        let siblings = |node: NodeId| Some(&tree[tree[node].parent?].children);
        let is_choice =
            |&node: &NodeId| tree.is_main(node) || siblings(node).is_some_and(|it| it.len() > 1);
        let node = tree.ancestry(self.node()).find(is_choice)?;
        let place = siblings(node)?.iter().position(|&it| it == node)?;
        siblings(node)?.get(place.checked_add_signed(by)?).copied()
    }
}
