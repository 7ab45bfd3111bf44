//! A game being designed, without a window.
//!
//! A [`Draft`] is the game file itself, edited in place, so that its comments and the rules that
//! have no form are never touched. A [`Design`] adds its history and where it is saved.

mod auras;
mod board;
mod check;
mod comments;
mod draft;
mod endings;
mod extension;
mod grid;
mod history;
mod mirror;
mod moves;
mod pieces;
mod place;
mod prose;
mod references;
mod saving;
mod sides;
mod spare;
mod targets;
mod zones;

pub use auras::AuraType;
pub use board::Line;
pub use check::{Checked, PlacedFault};
pub use draft::Draft;
pub use grid::{Arrangement, Grid, Man, Spot, Square};
pub use mirror::Mirroring;
pub use moves::MoveType;
pub use pieces::{STOCK, StockPiece};
pub use place::Place;
pub use saving::SaveError;
pub use targets::{Offset, Symmetry, Targets};
pub use zones::Region;

use self::history::History;
use self::saving::Origin;
use self::spare::Spare;
use crate::board::MAX_SIDES;
use crate::rules::Setup;
use crate::tables::{Rules, SideInfo};
use crate::variant::Variant;

/// Why an edit was not made, in a player's words.
pub type Refusal = String;

pub struct Design {
    draft: Draft,
    history: History<Draft>,
    origin: Origin,
    /// The draft's text when it was opened or last saved.
    kept: String,
    spare: Option<Spare>,
}

impl Design {
    fn new(draft: Draft, origin: Origin) -> Design {
        Design { kept: draft.to_string(), draft, history: History::default(), origin, spare: None }
    }

    /// An empty board of eight by eight, with a king to put on it.
    pub fn blank() -> Design {
        let draft = Draft::parse(include_str!("blank.toml")).expect("the blank game is TOML");
        Design::new(draft, Origin::default())
    }

    /// A game that starts from a position, so that the position can be edited as a start is.
    pub fn of_position(variant: &Variant, setup: &Setup) -> Result<Design, Refusal> {
        let text = match variant.is_from_rule_file() {
            true => board_and_sides(&variant.rules)?,
            false => variant.text.clone(),
        };
        let mut draft = Draft::parse(&text)?;
        draft.set_arrangement(&Arrangement::of_setup(&variant.rules, setup));
        Ok(Design::new(draft, Origin::default()))
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Makes an edit that is one step to undo. One that is refused changes nothing.
    pub fn edit(
        &mut self,
        edit: impl FnOnce(&mut Draft) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut edited = self.draft.clone();
        edit(&mut edited)?;
        let text = edited.to_string();
        if text != self.draft.to_string() {
            self.history.record(std::mem::replace(&mut self.draft, edited), text.len());
        }
        Ok(())
    }

    /// Makes an edit in place of those since [`Design::end_step`]. So a width typed as `1` and
    /// then `10` loses none of the board.
    pub fn retype(
        &mut self,
        edit: impl FnOnce(&mut Draft) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let Some(mut edited) = self.history.start_of_step().cloned() else {
            return self.edit(edit);
        };
        edit(&mut edited)?;
        self.draft = edited;
        Ok(())
    }

    /// The edits between two calls are undone as one, as is a stroke of the mouse.
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    /// Takes back the edits since [`Design::end_step`], so that a `70` that is refused leaves no `7`.
    pub fn cancel_step(&mut self) {
        self.history.cancel_step(&mut self.draft);
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.draft);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.draft);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Whether closing it would lose work.
    pub fn is_unsaved(&self) -> bool {
        self.draft.to_string() != self.kept
    }
}

/// As much of a game file as it takes to paint a position, for a game that has none.
fn board_and_sides(rules: &Rules) -> Result<String, Refusal> {
    if rules.sides.len() > MAX_SIDES {
        return Err(format!(
            "with more than {MAX_SIDES} sides, a position is set up by FEN or SQL"
        ));
    }
    let files = toml::Value::from(rules.board.files().to_vec());
    let side = |side: &SideInfo| format!("[[sides]]\nname = {}\n", toml::Value::from(&*side.name));
    Ok(format!("{}[board]\nfiles = {files}\n", String::from_iter(rules.sides.iter().map(side))))
}
