//! `game_digest`: a hash of all that makes a game the same as another.

use itertools::Itertools;
use sha2::{Digest as _, Sha256};

use super::{Deed, Error, GameId, Result, Tables, UNKNOWN};
use crate::board::SIDE_NAMES;
use crate::opponent::Clock;

/// Tags that repeat the variant, the start or the result, which are compared in their own right.
const REPEATED: [&str; 4] = ["Variant", "FEN", "SetUp", "Result"];

/// The first half of a SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest([u8; 16]);

/// All that must match for two games to be the same, but for their plies.
pub struct Likeness<'a> {
    pub variant: &'a str,
    pub start_fen: &'a str,
    pub winner: Option<&'a str>,
    pub termination: Option<&'a str>,
    pub started_at: Option<&'a str>,
    pub clock: Option<Clock>,
    pub names: Vec<&'a str>,
    pub tags: &'a [(String, String)],
}

impl Likeness<'_> {
    /// `deeds` has the text of each ply's [`Deed`]. The order of the tags does not matter.
    pub fn digest(&self, deeds: impl Iterator<Item = impl AsRef<str>>) -> Digest {
        let mut bytes = Vec::with_capacity(1024);
        // No UTF-8 text holds either separator.
        let mut add = |text: &str, separator: u8| {
            bytes.extend_from_slice(text.as_bytes());
            bytes.push(separator);
        };
        for text in [self.variant, self.start_fen, self.winner.unwrap_or_default()] {
            add(text, 0xff);
        }
        let day = self.started_at.map(pgn_date);
        let time_control = self.clock.map(Clock::time_control);
        for (name, value) in self.telling_tags(day.as_deref(), time_control.as_deref()) {
            add(name, 0xfe);
            add(value, 0xff);
        }
        deeds.for_each(|deed| add(deed.as_ref(), 0xff));
        Digest(*Sha256::digest(&bytes).first_chunk().expect("SHA-256 has 32 bytes"))
    }

    /// A game that was played here lacks the tags that it has in PGN, so what is known of it stands
    /// in for them. A tag that says "unknown" is as good as none.
    fn telling_tags<'a>(
        &'a self,
        day: Option<&'a str>,
        time_control: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let own = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let is_from_pgn = own.clone().any(|(name, _)| name == "Result");
        let termination = self.termination.filter(|&how| how != UNKNOWN && !is_from_pgn);
        let facts = [("Date", day), ("Termination", termination), ("TimeControl", time_control)];
        let facts = facts.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let stand_ins = SIDE_NAMES.into_iter().zip(self.names.iter().copied()).chain(facts);
        let missing = stand_ins.filter(|(name, _)| self.tags.iter().all(|(own, _)| own != name));
        let tags = own.chain(missing).filter(|(name, _)| !REPEATED.contains(name));
        tags.filter(|(_, value)| !["?", "????.??.??"].contains(value)).sorted_unstable()
    }
}

/// "1950.03.??" for a game that started in "1950-03".
pub fn pgn_date(started_at: &str) -> String {
    started_at.split(['-', 'T']).chain(["??"; 2]).take(3).join(".")
}

impl Tables<'_> {
    /// The digest that a game's rows give now.
    pub fn work_out_digest(&self, id: GameId) -> Result<Option<Digest>> {
        let Some(game) = self.game(id)? else { return Ok(None) };
        let (players, log) = (self.players(id)?, self.log(id)?);
        let likeness = Likeness {
            variant: &game.rules.variant,
            start_fen: &game.start_fen,
            winner: game.winner.as_deref(),
            termination: game.termination.as_deref(),
            started_at: game.started_at.as_deref(),
            clock: self.clock(id)?.map(|(clock, _)| clock),
            names: players.iter().map(|player| player.name.as_str()).collect(),
            tags: &self.tags(id)?,
        };
        let deeds = log.iter().map(|entry| entry.deed.as_ref().map_or("", Deed::text));
        Ok(Some(likeness.digest(deeds)))
    }

    /// The digest that was stored when a game last changed. Renaming a player takes it away.
    pub fn digest(&self, id: GameId) -> Result<Option<Digest>> {
        let sql = "SELECT digest FROM game_digest WHERE game_id = ?";
        self.select_one(sql, [id], |row| row.get(0).map(Digest))
    }

    pub fn set_digest(&self, id: GameId, Digest(digest): Digest) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO game_digest VALUES (?, ?)", (id, digest)).map(drop)
    }

    /// Every game's digest and id, in order. A game whose rows cannot be read has none.
    pub fn digests(&self) -> Result<Vec<(Digest, GameId)>> {
        let sql = "SELECT id, digest FROM game LEFT JOIN game_digest ON game_id = id";
        let stored: Vec<(GameId, Option<Digest>)> =
            self.select(sql, [], |row| Ok((row.get(0)?, row.get(1).ok().map(Digest))))?;
        let mut digests = Vec::with_capacity(stored.len());
        for (id, digest) in stored {
            match digest.map_or_else(|| self.work_out_digest(id), |digest| Ok(Some(digest))) {
                Err(Error::BadValue(_)) => {}
                digest => digests.extend(digest?.map(|digest| (digest, id))),
            }
        }
        digests.sort_unstable();
        Ok(digests)
    }
}
