//! From a tree to the plies and remarks of a snapshot.

use std::mem::take;

use super::{NodeId, Tree};
use crate::board::Side;
use crate::notation::pgn::{Movetext, Token, escaped};
use crate::session::clock::Stopwatch;
use crate::session::{Ply, Remark, Snapshot};

impl Tree {
    /// What `move_comment` holds for a node of the main line. PGN has no line that follows the last
    /// move, so one that does begins with that move again.
    pub(super) fn written_remarks(&self, node: NodeId) -> Vec<Remark> {
        let mut remarks = self[node].remarks.clone();
        let others = self.alternatives(node).iter().map(|&first| self.text_of(first));
        remarks.extend(others.map(Remark::SideLine));
        if self.main.last() == Some(&node) && !self[node].children.is_empty() {
            let mut out = Movetext::unbroken();
            self.write_move(&mut out, node);
            self.write_sequel(&mut out, node);
            remarks.push(Remark::SideLine(out.finish()));
        }
        remarks
    }

    /// Whether two trees would be stored alike.
    pub fn reads_as(&self, other: &Tree) -> bool {
        fn stored(tree: &Tree) -> impl Iterator<Item = impl PartialEq> {
            tree.main.iter().map(|&node| {
                let deed = tree[node].ply.as_ref().map(|ply| ply.deed_text(tree.rules()));
                (deed.map(String::from), tree.written_remarks(node))
            })
        }
        (self.played, &self.verdict) == (other.played, &other.verdict)
            && stored(self).eq(stored(other))
    }

    pub(super) fn text_of(&self, first: NodeId) -> String {
        let mut out = Movetext::unbroken();
        self.write_line(&mut out, first);
        out.finish()
    }

    fn write_line(&self, out: &mut Movetext, first: NodeId) {
        write_remarks(out, &self[first].lead);
        self.write_move(out, first);
        write_remarks(out, &self[first].remarks);
        self.write_sequel(out, first);
    }

    fn write_sequel(&self, out: &mut Movetext, after: NodeId) {
        for node in self.line_from(after).skip(1) {
            self.write_move(out, node);
            write_remarks(out, &self[node].remarks);
            for &other in self.alternatives(node) {
                out.push(&Token::Open);
                self.write_line(out, other);
                out.push(&Token::Close);
            }
        }
    }

    fn write_move(&self, out: &mut Movetext, node: NodeId) {
        let Some(ply) = &self[node].ply else { return };
        let last = self[node].parent.filter(|&it| self.is_move(it));
        let is_mid_turn = last.is_some_and(|it| self[it].ply.iter().any(|it| it.turn == ply.turn));
        out.play(ply.turn, ply.side != Side::FIRST || is_mid_turn, ply.text());
    }

    /// The plies of the main line from so many on, as they are stored.
    fn written_plies(&self, from: usize) -> impl Iterator<Item = Ply> {
        self.main[from + 1..].iter().filter_map(|&node| {
            let mut ply = self[node].ply.clone()?;
            ply.notes.remarks = self.written_remarks(node);
            Some(ply)
        })
    }
}

fn write_remarks(out: &mut Movetext, remarks: &[Remark]) {
    for remark in remarks {
        match remark {
            Remark::Glyph(glyph) => out.push(&Token::Glyph(*glyph)),
            Remark::Comment(text) | Remark::SideLine(text) => {
                out.push(&Token::Comment(escaped(text, false).into()))
            }
        }
    }
}

impl Snapshot {
    /// Becomes the game that a tree is of.
    pub(in crate::session) fn take_tree(&mut self, tree: &Tree) {
        let mut log: Vec<Ply> = tree.written_plies(0).collect();
        self.undone = log.split_off(tree.played);
        let rules = tree.rules();
        let is_same = |(old, new): &(&Ply, &Ply)| old.deed_text(rules) == new.deed_text(rules);
        let common = self.log.iter().zip(&log).take_while(is_same).count();
        let has_moved = common < self.log.len().max(log.len());
        (self.log, self.preface) = (log, tree[Tree::START].remarks.clone());
        self.verdict.clone_from(&tree.verdict);
        if has_moved {
            self.saved_plies = self.saved_plies.min(common);
            self.replay = self.replay_of(&self.log);
            (self.setup, self.stopwatch) = (self.replay.setup(), Stopwatch::default());
            (self.scores, self.undone_scores, self.undone_verdict) = Default::default();
            (self.set_up_link, self.paused) = (None, self.computers_turn().is_some());
        }
    }

    /// Takes up the plies that were undone before the last was logged. They become a side line to
    /// it, unless it is the first of them again.
    pub(in crate::session) fn branch_from(&mut self, mut before: Tree) {
        let Some(last) = self.log.last_mut() else { return };
        let node = before.grow(before.present(), last.clone());
        if !before.is_main(node) {
            before.cut_before_edit();
            before.make_first(node);
        }
        let mut plies = before.written_plies(before.played);
        last.notes.remarks =
            plies.next().map(|mut it| take(&mut it.notes.remarks)).unwrap_or_default();
        self.undone = plies.collect();
    }
}
