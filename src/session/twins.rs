//! Finding the stored game that an imported one is a copy of.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::kinship::{is_one_line, is_same_game};
use super::{Error, Reader, Record, Recorder};
use crate::store::{Fingerprint, GameId, Notes, Result, Retracted, Store};

/// How many stored games that share a hash with a copy are looked at, the latest first.
const MOST_CANDIDATES: usize = 32;
/// How many fingerprints that were lacking are stored in a transaction.
const STORED_TOGETHER: usize = 4096;
/// How many hashes are kept of games that are not listed yet.
const MOST_UNLISTED: usize = 200_000;

/// The games that were stored before the file that is being imported was begun.
#[derive(Default)]
pub(super) struct Twins {
    /// In order: a hash, and the id of a game that has it.
    keys: Vec<(u32, u32)>,
    /// The id of the import's first new game.
    first_new: i64,
    /// The ids that earlier files of this import gave out. Listing those games has to wait for their
    /// commit, so it is put off until a copy shares one of their hashes.
    unlisted: Range<i64>,
    unlisted_hashes: HashSet<u32>,
    /// Those of the games that this file has added.
    new_hashes: Vec<u32>,
    /// The games that this file has had a copy of. Only an exact copy is matched with one again.
    claimed: HashSet<GameId>,
    /// How often a digest that several games have has been met, so that each copy finds its own.
    meetings: HashMap<u32, usize>,
    reader: Reader,
}

/// A stored game, replayed, with its recorded result in its record.
pub(super) struct Twin {
    pub id: GameId,
    pub stored: Recorder,
    /// Whether it has been corrected or continued since it was as the copy is.
    pub is_newer: bool,
    pub retracted: Retracted,
}

impl Twins {
    /// `next_id` is the id that the import's first new game will have.
    pub fn of(store: &Store, next_id: i64) -> Result<Twins> {
        let former = store.read()?.former_digests()?;
        let keys = former.iter().map(|(id, digest)| (digest.short(), id.0 as u32)).collect();
        let mut twins = Twins { keys, unlisted: i64::MIN..i64::MAX, ..Twins::default() };
        twins.list(store)?;
        (twins.first_new, twins.unlisted) = (next_id, next_id..next_id);
        Ok(twins)
    }

    /// Lists the games of earlier files, which must have been committed.
    pub fn list(&mut self, store: &Store) -> Result<()> {
        let (tables, mut lacking) = (store.read()?, Vec::new());
        tables.fingerprints(self.unlisted.clone(), |id, print, was_lacking| {
            self.keys.extend(hashes_of(print).map(|hash| (hash, id.0 as u32)));
            lacking.extend(was_lacking.then_some((id, print)));
        })?;
        self.keys.sort();
        self.unlisted.start = self.unlisted.end;
        self.unlisted_hashes.clear();
        drop(tables);
        for some in lacking.chunks(STORED_TOGETHER) {
            let tables = store.write()?;
            for &(id, print) in some {
                if tables.game(id)?.is_some() && tables.digest(id)?.is_none() {
                    tables.set_digest(id, print)?;
                }
            }
            tables.commit()?;
        }
        Ok(())
    }

    pub fn begin_file(&mut self, next_id: i64) {
        (self.claimed, self.meetings) = Default::default();
        self.unlisted.end = next_id;
        self.unlisted_hashes.extend(self.new_hashes.drain(..));
    }

    pub fn note_new(&mut self, print: Fingerprint) {
        if self.new_hashes.len() < MOST_UNLISTED {
            self.new_hashes.extend(hashes_of(print));
        }
    }

    /// Whether a record may be a copy of a game that is not listed.
    pub fn may_be_unlisted(&self, copy: &Record, print: Fingerprint) -> bool {
        let is_known = |hash: u32| self.unlisted_hashes.contains(&hash);
        // Hashes past the limit were not kept.
        let are_too_many = self.unlisted.end - self.unlisted.start >= (MOST_UNLISTED / 4) as i64;
        let is_near =
            || near_hashes(copy, print, is_known(print.players)).into_iter().any(is_known);
        are_too_many || !self.unlisted.is_empty() && !copy.plies.is_empty() && is_near()
    }

    /// The games that may have this digest now, or have had it.
    pub fn exact_candidates(&mut self, print: Fingerprint) -> Vec<GameId> {
        let hash = print.digest.short();
        let count = self.with(hash).len();
        let met = if count > 1 { self.meetings.entry(hash).or_default() } else { &mut 0 };
        let first = std::mem::replace(met, (*met + 1) % count.max(1));
        let (earlier, later) = self.with(hash).split_at(first);
        later.iter().chain(earlier).take(MOST_CANDIDATES).map(id_of).collect()
    }

    /// The stored game that a record repeats, if the record has no notes that it could add. That
    /// can be told without replaying anything.
    pub fn find_repeated(
        &mut self,
        store: &Store,
        copy: &Record,
        print: Fingerprint,
        exact: &[GameId],
    ) -> Result<Option<GameId>> {
        let is_bare = || {
            copy.preface.is_empty() && copy.plies.iter().all(|ply| ply.notes == Notes::default())
        };
        let Some(&id) = exact.first().filter(|_| !copy.plies.is_empty() && is_bare()) else {
            return Ok(None);
        };
        let is_repeated = store.read()?.work_out_digest(id).is_ok_and(|own| own == Some(print));
        self.claimed.extend(is_repeated.then_some(id));
        Ok(is_repeated.then_some(id))
    }

    /// The stored game that a record is a copy of, if there is one.
    pub fn find(
        &mut self,
        store: &Store,
        copy: &Record,
        print: Fingerprint,
        exact: &[GameId],
    ) -> Result<Option<Twin>> {
        if self.keys.is_empty() {
            return Ok(None);
        }
        let tables = store.read()?;
        let near = self.near_candidates(copy, print);
        for (index, &id) in exact.iter().chain(&near).enumerate() {
            // Equal rows of results are so many games, in one sheet or in a sheet for each week.
            if copy.plies.is_empty() && (id.0 >= self.first_new || self.claimed.contains(&id)) {
                continue;
            }
            self.reader.learn(&copy.variant);
            let stored = match self.reader.replay(&tables, id, false) {
                Ok((mut stored, outcome)) => {
                    stored.record.outcome = outcome;
                    stored
                }
                Err(Error::Store(error)) => return Err(error),
                // Beside a game that no longer replays, a sound copy is worth having.
                Err(_) => continue,
            };
            let own = &stored.record;
            let is_exact = index < exact.len() && own.fingerprint() == print;
            // The game may have been taken back since it had that digest.
            let is_ahead = copy.plies.len() > own.plies.len();
            let is_former = !is_exact
                && index < exact.len()
                && tables.has_former_digest(id, print.digest)?
                && is_one_line(own, copy)
                && !(is_ahead && own.outcome.is_some());
            let is_newer = is_former && !is_ahead;
            let mut retracted = tables.retracted(id)?;
            if is_exact
                || is_former
                || index >= exact.len() && is_same_game(own, copy, id, &retracted)
            {
                self.claimed.insert(id);
                // An export has these, and they are not to come back as the game's own.
                retracted.add_remarks(own.remarks_of_review(&tables.move_reviews(id)?));
                return Ok(Some(Twin { id, stored, is_newer, retracted }));
            }
        }
        Ok(None)
    }

    /// The games with a copy's moves, or its players' games that stop sooner or may go on further.
    fn near_candidates(&self, copy: &Record, print: Fingerprint) -> Vec<GameId> {
        let latest = |hash: u32| self.with(hash).iter().rev().take(MOST_CANDIDATES).map(id_of);
        let hashes = near_hashes(copy, print, !self.with(print.players).is_empty());
        let is_listed =
            |id: &GameId| self.with(print.line).binary_search(&(print.line, id.0 as u32)).is_ok();
        let candidates = copy
            .exported_as
            .into_iter()
            .filter(is_listed)
            .chain(hashes.into_iter().flat_map(latest));
        candidates
            .filter(|id| !self.claimed.contains(id))
            .unique()
            .take(3 * MOST_CANDIDATES)
            .collect()
    }

    fn with(&self, hash: u32) -> &[(u32, u32)] {
        let rest = &self.keys[self.keys.partition_point(|&(other, _)| other < hash)..];
        &rest[..rest.partition_point(|&(other, _)| other == hash)]
    }
}

/// The hashes under which a stored game is listed.
fn hashes_of(print: Fingerprint) -> [u32; 4] {
    [print.digest.short(), print.line, print.players, print.line ^ print.players]
}

/// The hashes under which a copy's game may be listed. `have_met` is whether its players have any game.
fn near_hashes(copy: &Record, print: Fingerprint, have_met: bool) -> Vec<u32> {
    let mut hashes = vec![print.line ^ print.players];
    hashes.extend((!copy.plies.is_empty()).then_some(print.line));
    if have_met {
        hashes.extend(copy.lines().into_iter().rev().skip(1).map(|line| line ^ print.players));
        let may_be_cut_short = copy.outcome.is_none() || copy.plies.is_empty();
        hashes.extend(may_be_cut_short.then_some(print.players));
    }
    hashes
}

fn id_of(&(_, id): &(u32, u32)) -> GameId {
    GameId(id.into())
}
