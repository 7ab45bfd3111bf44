//! The changes that a person can make to a tree.

use std::mem::take;
use std::sync::Arc;

use itertools::Itertools;

use super::{Node, NodeId, Path, Tree};
use crate::notation::Scribe;
use crate::notation::pgn::{Figures, Shape, commands_in, with_shape_toggled, words_in};
use crate::session::change::now;
use crate::session::record::winner_name;
use crate::session::{Error, MOST_PLIES, Remark, Result};
use crate::store::describe_result;

/// The glyphs that judge a move, of which it has one at most: `!`, `?`, `!!`, `??`, `!?` and `?!`.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

#[derive(Clone)]
pub enum Annotation {
    /// Moves, in SAN or coordinates, from a position. They end before any later one that is illegal.
    Line(Path, Vec<String>),
    /// Has a line change places with the one that it branches from.
    Promote(Path),
    /// Has a move of a side line take the place of the game's own, and keeps the game's later moves.
    Replace(Path),
    /// Removes a move of a side line, with all that follows it.
    Delete(Path),
    /// In place of all that is said of a move.
    Comment(Path, String),
    /// Gives a move a glyph, or takes it away.
    Glyph(Path, u8),
    /// Draws an arrow or a circle, or rubs it out.
    Draw(Path, Shape),
    /// Makes the first tree the second again, if the game is still as the first has it.
    Restore(Arc<Tree>, Arc<Tree>),
}

impl Tree {
    /// Returns the node that the change leads to. A move after the last goes on with the main line
    /// if that `is_open`.
    pub fn annotate(&mut self, annotation: &Annotation, is_open: bool) -> Result<NodeId> {
        let last = self.present();
        let node = match annotation {
            Annotation::Line(path, moves) => self.add_line(self.find(path)?, moves, is_open)?,
            Annotation::Promote(path) => self.promote(self.find(path)?, is_open)?,
            Annotation::Replace(path) => self.replace(self.find(path)?)?,
            Annotation::Delete(path) => self.delete(self.find(path)?)?,
            Annotation::Comment(path, words) => self.rewrite(self.find(path)?, |comments| {
                let commands = comments.iter().flat_map(|it| commands_in(it)).join(" ");
                vec![words.trim().to_owned(), commands]
            }),
            Annotation::Draw(path, shape) => {
                let variant = self.variant.clone();
                self.rewrite(self.find(path)?, |comments| {
                    with_shape_toggled(&variant.rules.board, comments, *shape)
                })
            }
            Annotation::Glyph(path, glyph) => self.toggle_glyph(self.find(path)?, *glyph)?,
            Annotation::Restore(now, then) if self.reads_as(now) => {
                *self = Tree::clone(then);
                return Ok(Tree::START);
            }
            Annotation::Restore(..) => return Err(Error::ChangedMeanwhile),
        };
        // A result that the rules give outranks one that was given for other moves.
        let is_over = |tree: &Tree| {
            tree.replay_to(tree.present()).game().is_ok_and(|it| it.moves_playing_on().is_empty())
        };
        if self.verdict.is_some() && self.present() != last && is_over(self) {
            self.verdict = None;
        }
        Ok(node)
    }

    /// What a node's comments say, without their commands.
    pub fn words(&self, node: NodeId) -> String {
        self.comments(node).map(words_in).filter(|words| !words.is_empty()).join(" ")
    }

    pub fn shapes(&self, node: NodeId) -> Vec<Shape> {
        self.comments(node).flat_map(|it| Shape::all_in(&self.rules().board, it)).collect()
    }

    /// Whether a node is a move that was played in the place of one of the game's.
    pub fn may_replace(&self, node: NodeId) -> bool {
        !self.is_main(node)
            && self[node].depth <= self.played
            && self[node].parent.is_some_and(|parent| self.is_main(parent))
    }

    fn comments(&self, node: NodeId) -> impl Iterator<Item = &str> {
        self[node].remarks.iter().filter_map(|remark| match remark {
            Remark::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }

    fn find(&self, path: &[String]) -> Result<NodeId> {
        let node = self.nearest(path);
        if self[node].depth == path.len() { Ok(node) } else { Err(Error::ChangedMeanwhile) }
    }

    fn add_line(&mut self, from: NodeId, moves: &[String], is_open: bool) -> Result<NodeId> {
        let (mut replay, mut scribe) = (self.replay_to(from), Scribe::default());
        let mut nodes = vec![from];
        for text in moves {
            let parent = nodes[nodes.len() - 1];
            let mut ply = match replay.play(&mut scribe, text) {
                Ok(_) if self[parent].depth >= MOST_PLIES => {
                    return Err(refusal(format!("a line may have at most {MOST_PLIES} plies")));
                }
                Ok(ply) => ply,
                Err(reason) if parent == from => return Err(Error::IllegalMove(reason)),
                Err(_) => break,
            };
            let is_last = self.main.last() == Some(&parent);
            let goes_on = is_last && is_open && parent == self.present();
            if is_last && !goes_on && !self.is_move(parent) {
                return Err(refusal("a side line needs a move of the game to stand beside"));
            }
            ply.notes.played_at = goes_on.then(now);
            let node = self.grow(parent, ply);
            if goes_on {
                self.make_first(node);
                self.played += 1;
            }
            nodes.push(node);
        }
        Ok(nodes.get(1).copied().unwrap_or(from))
    }

    /// A result that the players gave goes with its moves, as a comment, unless the game `is_open`.
    fn promote(&mut self, node: NodeId, is_open: bool) -> Result<NodeId> {
        let begins_line = |&it: &NodeId| {
            let is_aside = |parent| self.is_main(parent) || self[parent].children[0] != it;
            !self.is_main(it) && self[it].parent.is_some_and(is_aside)
        };
        let first = self.ancestry(node).find(begins_line);
        let first = first.ok_or_else(|| refusal("this is the main line already"))?;
        let depth = self[first].depth;
        let is_of_log = self[first].parent.is_some_and(|parent| self.is_main(parent))
            && (depth <= self.played || self.main.len() == self.played + 1);
        if is_of_log {
            self.check_only_moves_from(depth)?;
        }
        if self[first].parent.is_some_and(|parent| self.is_main(parent)) {
            self.cut_before_edit();
        }
        if let Some(outcome) =
            self.verdict.take_if(|_| is_of_log && depth <= self.played && !is_open)
        {
            let result = describe_result(winner_name(self.rules(), &outcome), &outcome.termination);
            self.node_mut(self.present()).remarks.push(Remark::Comment(result + "."));
        }
        self.make_first(first);
        if is_of_log {
            self.played = self.main.len() - 1;
        }
        Ok(node)
    }

    /// The game's own moves stay as a side line, unless all that followed the wrong one are kept.
    fn replace(&mut self, node: NodeId) -> Result<NodeId> {
        if !self.may_replace(node) {
            return Err(refusal("first play the right move in the place of the wrong one"));
        }
        let depth = self[node].depth;
        self.check_only_moves_from(depth)?;
        self.cut_before_edit();
        let (old, mut replay) = (self.main[depth..].to_vec(), self.replay_to(node));
        let (mut scribe, mut new) = (Scribe::default(), vec![node]);
        for &from in &old[1..] {
            let (parent, Some(was)) = (new[new.len() - 1], self[from].ply.clone()) else { break };
            let name = was.deed_text(self.rules()).into_owned();
            let ply =
                replay.play(&mut scribe, was.text()).or_else(|_| replay.play(&mut scribe, &name));
            let Some(ply) = ply.ok().filter(|ply| ply.side == was.side) else { break };
            let copy = self.grow(parent, ply.clone());
            self.copy_notes(from, copy);
            replay.take_back();
            for text in self.alternatives(from).iter().map(|&it| self.text_of(it)).collect_vec() {
                if !self.graft_text(parent, &mut replay, &text) {
                    self.node_mut(copy).remarks.push(Remark::SideLine(text));
                }
            }
            replay.advance(&ply.action);
            new.push(copy);
        }
        let ends_alike = old.last().is_some_and(|&last| self[last].children.is_empty());
        if new.len() == old.len() && ends_alike {
            self.copy_notes(old[0], node);
            self.detach(old[0]);
        }
        new.iter().for_each(|&node| self.make_first(node));
        self.played = self.played.min(depth + new.len() - 1);
        Ok(node)
    }

    /// Gives a node the clock, the score and the remarks of another, beside its own remarks.
    fn copy_notes(&mut self, from: NodeId, to: NodeId) {
        let Node { ply, mut remarks, .. } = self[from].clone();
        let to = self.node_mut(to);
        remarks.retain(|remark| !to.remarks.contains(remark));
        to.remarks.extend(remarks);
        to.ply.iter_mut().zip(ply).for_each(|(own, other)| own.notes = other.notes);
    }

    fn delete(&mut self, node: NodeId) -> Result<NodeId> {
        let parent = self[node].parent.filter(|_| self.logged_ply(node).is_none());
        let parent = parent.ok_or_else(|| refusal("only a side line can be deleted"))?;
        let was_main = self.is_main(node);
        self.detach(node);
        if let Some(&next) = self[parent].children.first()
            && (was_main || !self.is_main(parent))
        {
            self.make_first(next);
        }
        Ok(parent)
    }

    fn detach(&mut self, node: NodeId) {
        if self.is_main(node) {
            self.main.truncate(self[node].depth);
        }
        if let Some(parent) = self[node].parent {
            self.node_mut(parent).children.retain(|&child| child != node);
        }
    }

    /// Has a node go on with its parent's line. If that is the main one, the node's line is.
    pub(super) fn make_first(&mut self, node: NodeId) {
        let Some(parent) = self[node].parent else { return };
        let lead = take(&mut self.node_mut(node).lead);
        let before = self.node_mut(parent);
        before.remarks.extend(lead);
        before.children.sort_by_key(|&child| child != node);
        if self.is_main(parent) && !self.is_main(node) {
            for demoted in self.main.split_off(self[node].depth) {
                self.put_figures_into_words(demoted);
            }
            for promoted in self.line_from(node).collect_vec() {
                self.take_figures_from_words(promoted);
                self.main.push(promoted);
            }
        }
    }

    /// A side line has no columns for a clock or a score, so it keeps them as PGN does.
    fn put_figures_into_words(&mut self, node: NodeId) {
        let node = self.node_mut(node);
        let Some(ply) = &mut node.ply else { return };
        let figures = Some(ply.figures()).filter(|&it| it != Figures::default());
        node.remarks.extend(figures.map(|it| Remark::Comment(it.to_string())));
        (ply.notes.score, ply.notes.time_left) = (None, None);
    }

    fn take_figures_from_words(&mut self, id: NodeId) {
        let (variant, Some(mut ply)) = (self.variant.clone(), self[id].ply.clone()) else { return };
        let mut figures = ply.figures();
        self.rewrite(id, |comments| {
            comments.iter().map(|it| ply.take_figures(&variant.rules, &mut figures, it)).collect()
        });
        self.node_mut(id).ply = Some(ply);
    }

    /// A side line holds only moves, so undone plies are given up from the first that is none.
    pub(super) fn cut_before_edit(&mut self) {
        let undone = &self.main[self.played + 1..];
        if let Some(&edit) = undone.iter().find(|&&node| !self.is_move(node)) {
            self.detach(edit);
        }
    }

    fn check_only_moves_from(&self, depth: usize) -> Result<()> {
        match self.main[..=self.played].iter().skip(depth).all(|&node| self.is_move(node)) {
            true => Ok(()),
            false => Err(refusal(
                "the game goes on with an edit or a resignation, which no side line can hold",
            )),
        }
    }

    /// Changes a node's comments, and drops those that are left empty.
    fn rewrite(&mut self, id: NodeId, change: impl FnOnce(&[&str]) -> Vec<String>) -> NodeId {
        let comments = change(&self.comments(id).collect_vec());
        let remarks = &mut self.node_mut(id).remarks;
        remarks.retain(|remark| !matches!(remark, Remark::Comment(_)));
        let said = comments.into_iter().filter(|text| !text.trim().is_empty());
        remarks.extend(said.map(Remark::Comment));
        id
    }

    fn toggle_glyph(&mut self, id: NodeId, glyph: u8) -> Result<NodeId> {
        if !self.is_move(id) {
            return Err(refusal("a sign goes after a move"));
        }
        let remarks = &mut self.node_mut(id).remarks;
        let had_it = remarks.contains(&Remark::Glyph(glyph));
        let is_rival =
            |own: u8| own == glyph || JUDGEMENTS.contains(&own) && JUDGEMENTS.contains(&glyph);
        remarks.retain(|remark| !matches!(*remark, Remark::Glyph(own) if is_rival(own)));
        if !had_it {
            remarks.insert(0, Remark::Glyph(glyph));
        }
        Ok(id)
    }
}

fn refusal(reason: impl Into<String>) -> Error {
    Error::Command(reason.into())
}
