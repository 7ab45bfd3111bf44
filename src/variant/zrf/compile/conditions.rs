//! Conditions to jumps. No truth value is ever stored: each test goes straight where it decides.

use super::blocks::{Assembler, Label, argument, no_more, phrase};
use super::names::unknown;
use crate::tables::script::{Aim, Op, Test};
use crate::variant::Fault;
use crate::variant::zrf::syntax::{Node, Nodes};

const TESTS: [&str; 21] = [
    "and",
    "or",
    "not",
    "adjacent-to-enemy?",
    "attacked?",
    "defended?",
    "empty?",
    "enemy?",
    "flag?",
    "friend?",
    "goal-position?",
    "in-zone?",
    "last-from?",
    "last-to?",
    "marked?",
    "neutral?",
    "on-board?",
    "piece?",
    "position-flag?",
    "position?",
    "true",
];

impl<'t> Assembler<'_, '_, 't> {
    /// Goes to a label if a condition comes out as `when`, and otherwise on.
    pub(super) fn jump_if(&mut self, node: Node<'t>, when: bool, to: Label) -> Result<(), Fault> {
        let Some((head, mut rest)) = phrase(node) else {
            // A macro that stands for a condition may bring parentheses of its own.
            let mut items = node.items();
            self.jump_if(items.next().ok_or_else(|| node.unexpected("a condition"))?, when, to)?;
            return no_more(items);
        };
        match head {
            "and" | "or" => return self.connective(rest, head == "or", when, to),
            "not" => self.jump_if(argument(node, &mut rest, "a condition")?, !when, to)?,
            "true" | "false" if (head == "true") == when => self.emit(Op::Jump(to.0)),
            "true" | "false" => {}
            _ => {
                let negated =
                    head.strip_prefix("not-").filter(|_| self.names.attribute(head).is_none());
                let test = self.test(node, negated.unwrap_or(head), &mut rest)?;
                let aim = self.names.aim(rest.next())?;
                self.branch(test, aim, when != negated.is_some(), to);
            }
        }
        no_more(rest)
    }

    /// One part that comes out as `decisive` settles the whole: true an `or`, and false an `and`.
    fn connective(
        &mut self,
        mut parts: Nodes<'t>,
        decisive: bool,
        when: bool,
        to: Label,
    ) -> Result<(), Fault> {
        if decisive == when {
            return parts.try_for_each(|part| self.jump_if(part, when, to));
        }
        let settled = self.label();
        if parts.is_empty() {
            self.emit(Op::Jump(to.0));
        }
        while let Some(part) = parts.next() {
            match parts.is_empty() {
                true => self.jump_if(part, when, to)?,
                false => self.jump_if(part, decisive, settled)?,
            }
        }
        self.put(settled);
        Ok(())
    }

    /// Reads a test's own arguments, and leaves the position that it is about.
    fn test(&mut self, node: Node<'t>, name: &str, rest: &mut Nodes<'t>) -> Result<Test, Fault> {
        Ok(match name {
            "empty?" => Test::Empty,
            "friend?" => Test::Friend,
            "enemy?" => Test::Enemy,
            "neutral?" => Test::Neutral,
            "on-board?" => Test::OnBoard,
            "adjacent-to-enemy?" => Test::AdjacentToEnemy,
            "goal-position?" => Test::GoalPosition,
            "marked?" => Test::Is(Aim::Mark),
            "last-from?" => Test::Is(self.last_move(Aim::LastFrom)),
            "last-to?" => Test::Is(self.last_move(Aim::LastTo)),
            "position?" => Test::Is(self.names.aim(Some(argument(node, rest, "a position")?))?),
            "piece?" => Test::Piece(self.names.kind(argument(node, rest, "a piece's name")?)?),
            "in-zone?" => Test::InZone(self.names.zone(argument(node, rest, "a zone")?)? as u16),
            "flag?" => Test::Flag(self.flag(argument(node, rest, "a flag's name")?, false)?),
            "position-flag?" => {
                Test::PositionFlag(self.flag(argument(node, rest, "a flag's name")?, true)?)
            }
            "attacked?" | "defended?" => {
                let only = rest.peek().filter(|&it| self.names.find_aim(it).is_none());
                let only = only
                    .and_then(|_| rest.next())
                    .map(|it| self.names.move_type(it))
                    .transpose()?;
                if name == "attacked?" { Test::Attacked(only) } else { Test::Defended(only) }
            }
            _ => Test::Attribute(self.names.attribute(name).ok_or_else(|| {
                let known = TESTS.into_iter().chain(self.names.attributes.iter().copied());
                unknown(node.items().next().unwrap_or(node), "test, macro or attribute", known)
            })?),
        })
    }
}
