//! The options that bear on the rules, or on how the board is shown.

use super::syntax::Node;
use crate::tables::Passing;
use crate::tables::script::Maximal;
use crate::variant::Fault;

/// Every option, as older files write it. `(option "pass turn" …)` has spaces for the hyphens.
pub const NAMES: [&str; 15] = [
    "pass-turn",
    "pass-partial",
    "maximal-captures",
    "recycle-captures",
    "recycle-promotions",
    "include-off-pieces",
    "prevent-flipping",
    "allow-flipping",
    "animate-captures",
    "animate-drops",
    "highlight-goals",
    "progressive-levels",
    "show-moves-list",
    "silent-?-moves",
    "smart-moves",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub pass_turn: Passing,
    /// Whether a chain of partial moves may be broken off.
    pub pass_partial: bool,
    pub maximal_captures: Option<Maximal>,
    /// Whether a captured piece returns to its owner's stock.
    pub recycle_captures: bool,
    /// Whether the piece given up in a promotion does.
    pub recycle_promotions: bool,
    /// Whether stocks count in `pieces-remaining`.
    pub include_off_pieces: bool,
    /// Whether the board's picture makes sense only one way up.
    pub prevent_flipping: bool,
}

impl Options {
    /// Takes up `(option "name" value)` or `(name value)`. An unknown name is ignored.
    pub(super) fn set(&mut self, section: Node<'_>) -> Result<(), Fault> {
        let mut items = section.items().skip_while(|item| item.word() == Some("option"));
        let (Some(name), Some(value)) = (items.next().and_then(Node::spelling), items.next())
        else {
            return Err(section.fault("an option takes a name and a value"));
        };
        let level = || match value.spelling() {
            Some("false" | "0") => Ok(0),
            Some("true" | "1") => Ok(1),
            Some("forced" | "2") => Ok(2),
            _ => Err(value.unexpected("`true`, `false`, `forced` or `2`")),
        };
        match name.to_lowercase().replace(' ', "-").as_str() {
            "pass-turn" => {
                self.pass_turn = [Passing::Never, Passing::Always, Passing::Forced][level()?];
            }
            "maximal-captures" => {
                self.maximal_captures =
                    [None, Some(Maximal::Number), Some(Maximal::NumberThenKind)][level()?];
            }
            "pass-partial" => self.pass_partial = level()? > 0,
            "recycle-captures" => self.recycle_captures = level()? > 0,
            "recycle-promotions" => self.recycle_promotions = level()? > 0,
            "include-off-pieces" => self.include_off_pieces = level()? > 0,
            "prevent-flipping" => self.prevent_flipping = level()? > 0,
            "allow-flipping" => self.prevent_flipping = level()? == 0,
            _ => {}
        }
        Ok(())
    }
}
