//! Writing in any stored game, current or not: its side lines, its comments and its details.

use std::iter::once;
use std::sync::Arc;

use super::save::{save, save_record};
use super::stored::take_up_if_sound;
use super::{Annotation, GameId, Path, Player, Result, Session, Snapshot, Tree, load};
use crate::store::{Details, UNKNOWN};

/// What came of an annotation.
pub struct Annotated {
    pub game: Arc<Snapshot>,
    /// The game before and after, by which the change can be undone.
    pub trees: [Arc<Tree>; 2],
    /// Where the change leads.
    pub path: Path,
}

impl Session {
    pub fn annotate(&mut self, id: GameId, annotation: &Annotation) -> Result<Annotated> {
        self.transact(|tables, known| {
            let current = take_up_if_sound(tables, known)?;
            let own = current.as_deref().filter(|current| current.id == id);
            let is_current = own.is_some();
            let mut game = match own {
                Some(game) => game.clone(),
                None => load::visited(tables, id, known)?,
            };
            let (mut before, old) = (Tree::of(&game), game.clone());
            let mut after = before.clone();
            let node = after.annotate(annotation, game.is_open_ended(is_current))?;
            game.take_tree(&after);
            if game.saved_plies < old.log.len() {
                before.findings = tables.findings_after(id, game.saved_plies as u32)?.into();
                tables.drop_former_results(id, game.saved_plies as u32)?;
            }
            let saved = old.log.iter().zip(&game.log).take(game.saved_plies);
            let remarks = saved.map(|(old, new)| (&old.notes.remarks, &new.notes.remarks));
            for (ply, (old, new)) in (0..).zip(once((&old.preface, &game.preface)).chain(remarks)) {
                if old != new {
                    tables.replace_remarks(id, ply, old, new)?;
                }
            }
            if is_current {
                save(tables, &mut game, None)?;
            } else {
                save_record(tables, &game)?;
                game.paused = true;
            }
            tables.restore_findings(&after.findings)?;
            let (path, game) = (after.path(node), Arc::new(game));
            let trees = [before, Tree::of(&game)].map(Arc::new);
            let current = if is_current { Some(game.clone()) } else { current };
            Ok((current, Annotated { game, trees, path }))
        })
    }

    pub fn details(&self, id: GameId) -> Result<Details> {
        self.store().read()?.details(id)?.ok_or(super::Error::NoSuchGame(id))
    }

    /// Changes those that differ, with the checks that an `UPDATE` of `game_list` gets.
    pub fn set_details(&mut self, id: GameId, details: &Details) -> Result<()> {
        self.transact(|tables, known| {
            take_up_if_sound(tables, known)?;
            tables.set_details(id, details)?;
            Ok((take_up_if_sound(tables, known)?, ()))
        })
    }
}

impl Snapshot {
    /// Whether a move after the last goes on with the game, and is no side line. A scoresheet that is
    /// being entered goes on past a draw that nobody claimed, and up to a result that was filled in first.
    pub fn is_open_ended(&self, is_current: bool) -> bool {
        let is_entered_here = self.log.last().is_none_or(|ply| ply.notes.played_at.is_some());
        let may_go_on = match self.outcome() {
            None => self.clock.is_none(),
            Some(outcome) => {
                let is_unclaimed = self.verdict.is_none() && outcome.winner.is_none();
                is_entered_here && (is_unclaimed || outcome.termination == UNKNOWN)
            }
        };
        is_current && may_go_on && self.players.iter().all(Player::is_person)
    }
}
