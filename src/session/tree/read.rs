//! From a snapshot and the text of its side lines to a tree.

use std::mem::take;

use super::{Node, NodeId, Tree};
use crate::notation::Scribe;
use crate::notation::pgn::{Lexer, MAX_DEPTH, Placed, SideLine, Token, unescaped};
use crate::session::{Remark, Replay, Snapshot};

/// A side line whose moves have been played.
#[derive(Default)]
struct Line {
    lead: Vec<Remark>,
    /// Each with the lines that could take its place.
    steps: Vec<(super::Ply, Vec<Line>)>,
}

impl Tree {
    pub fn of(game: &Snapshot) -> Tree {
        let (children, lead, remarks) = (Vec::new(), Vec::new(), game.preface.clone());
        let mut tree = Tree {
            variant: game.variant.clone(),
            start: game.start.clone(),
            nodes: vec![Node { parent: None, children, depth: 0, ply: None, lead, remarks }],
            main: vec![Tree::START],
            played: game.log.len(),
            verdict: game.verdict.clone(),
            findings: Default::default(),
        };
        let plies: Vec<_> = game.log.iter().chain(&game.undone).collect();
        for (depth, &ply) in plies.iter().enumerate() {
            let node = tree.grow(tree.main[depth], ply.clone());
            tree.main.push(node);
        }
        let is_line = |remark: &Remark| matches!(remark, Remark::SideLine(_));
        let last_fork = plies.iter().rposition(|ply| ply.notes.remarks.iter().any(is_line));
        let mut replay = tree.replay_to(Tree::START);
        for (depth, ply) in plies.iter().enumerate().take(last_fork.map_or(0, |last| last + 1)) {
            let (parent, node) = (tree.main[depth], tree.main[depth + 1]);
            for remark in take(&mut tree.node_mut(node).remarks) {
                if !(is_line(&remark) && tree.graft_text(parent, &mut replay, &remark.text())) {
                    tree.node_mut(node).remarks.push(remark);
                }
            }
            replay.advance(&ply.action);
        }
        tree
    }

    /// Adds a side line that begins where `replay` stands, unless any of it cannot be played.
    pub(super) fn graft_text(&mut self, parent: NodeId, replay: &mut Replay, text: &str) -> bool {
        let tokens: Vec<Placed> = Lexer::new(text).collect();
        let line = Line::read(&tokens, replay, &mut Scribe::default(), 0);
        line.map(|line| self.graft(parent, line)).is_some()
    }

    /// A move that the tree has already gains what the line says of it.
    fn graft(&mut self, mut parent: NodeId, Line { mut lead, steps }: Line) {
        for (mut ply, alternatives) in steps {
            let remarks = take(&mut ply.notes.remarks);
            let id = self.grow(parent, ply);
            let begins_line = !self.is_main(id) && self[parent].children[0] != id;
            let node = self.node_mut(id);
            if begins_line && node.lead.is_empty() {
                node.lead = take(&mut lead);
            }
            let known = node.remarks.len();
            for remark in take(&mut lead).into_iter().chain(remarks) {
                if !node.remarks[..known].contains(&remark) {
                    node.remarks.push(remark);
                }
            }
            alternatives.into_iter().for_each(|line| self.graft(parent, line));
            parent = id;
        }
    }
}

impl Line {
    /// Leaves `replay` as it was.
    fn read(
        tokens: &[Placed],
        replay: &mut Replay,
        scribe: &mut Scribe,
        depth: usize,
    ) -> Option<Line> {
        let mut line = Line::default();
        let is_sound = depth < MAX_DEPTH && line.play(tokens, replay, scribe, depth).is_some();
        line.steps.iter().for_each(|_| replay.take_back());
        (is_sound && !line.steps.is_empty()).then_some(line)
    }

    fn play(
        &mut self,
        mut tokens: &[Placed],
        replay: &mut Replay,
        scribe: &mut Scribe,
        depth: usize,
    ) -> Option<()> {
        while let [(_, token), rest @ ..] = tokens {
            tokens = rest;
            match token {
                Token::Move(text) => self.steps.push((replay.play(scribe, text).ok()?, Vec::new())),
                Token::Comment(text) => self.say(Remark::Comment(unescaped(text).into_owned())),
                Token::Glyph(glyph) => self.say(Remark::Glyph(*glyph)),
                Token::Number { .. } => {}
                Token::Open => {
                    let after = SideLine::split(rest)?.1;
                    let (ply, alternatives) = self.steps.last_mut()?;
                    replay.take_back();
                    let inner = &rest[..rest.len() - after.len() - 1];
                    let other = Line::read(inner, replay, scribe, depth + 1);
                    replay.advance(&ply.action);
                    alternatives.push(other?);
                    tokens = after;
                }
                Token::Close | Token::Unclosed | Token::Tag(..) | Token::Result(_) => return None,
            }
        }
        Some(())
    }

    fn say(&mut self, remark: Remark) {
        match self.steps.last_mut() {
            _ if remark.text().trim().is_empty() => {}
            Some((ply, _)) => ply.notes.remarks.push(remark),
            None => self.lead.push(remark),
        }
    }
}
