//! What the triggers of `corrections.sql` leave for rankfile to do.

use std::collections::HashSet;

use super::{Fact, GameId, Remark, Result, Tables, stated_fact};

/// Something that must be worked out anew for every game.
#[derive(Clone, Copy)]
pub enum Job {
    Stays,
    Openings,
}

impl Job {
    fn word(self) -> &'static str {
        match self {
            Job::Stays => "stays",
            Job::Openings => "openings",
        }
    }
}

/// The facts and remarks that a game had until the user corrected or deleted them.
#[derive(Default)]
pub struct Retracted(HashSet<(Option<u32>, String, String)>);

impl Retracted {
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let tags = self.0.iter().filter(|(ply, ..)| ply.is_none());
        tags.filter_map(|(_, name, value)| stated_fact(name, value))
    }

    pub fn add_remarks(&mut self, remarks: Vec<(u32, Remark)>) {
        let row = |(ply, it): (u32, Remark)| (Some(ply), it.kind().into(), it.text().into());
        self.0.extend(remarks.into_iter().map(row));
    }

    pub fn has_remark(&self, ply: u32, remark: &Remark) -> bool {
        !self.0.is_empty()
            && self.0.contains(&(Some(ply), remark.kind().to_owned(), remark.text().into_owned()))
    }
}

impl Tables<'_> {
    pub fn retracted(&self, game: GameId) -> Result<Retracted> {
        let sql = "SELECT ply, CAST(kind AS TEXT), CAST(text AS TEXT) FROM rankfile_retracted WHERE game_id = ?";
        self.select(sql, [game], |row| row.try_into()).map(Retracted)
    }

    /// Whether any game has been corrected or deleted, or any job is due.
    pub fn has_arrears(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM rankfile_corrected UNION ALL SELECT 1 FROM rankfile_due";
        Ok(self.select_one(sql, [], |_| Ok(()))?.is_some())
    }

    /// Has the digests and the position index follow the corrections. Returns whether the current
    /// game was among them.
    pub fn follow_corrections(&self) -> Result<bool> {
        let sql = "SELECT DISTINCT game_id, id NOT NULL FROM rankfile_corrected LEFT JOIN game ON id = game_id";
        let games: Vec<(GameId, bool)> = self.select(sql, [], |row| row.try_into())?;
        let (current, mut deleted) = (self.current()?.game, Vec::new());
        for &(id, is_there) in &games {
            match is_there {
                true => self.renew_digest(id)?,
                false => deleted.push(id),
            }
        }
        if !deleted.is_empty() {
            self.drop_postings(&deleted, 0)?;
            let sql = "DELETE FROM game_file WHERE NOT EXISTS (SELECT 1 FROM game WHERE game_file_id = game_file.id)";
            self.execute(sql, [])?;
        }
        self.execute("DELETE FROM rankfile_corrected", [])?;
        Ok(games.iter().any(|&(id, _)| Some(id) == current))
    }

    pub fn is_due(&self, job: Job) -> Result<bool> {
        let sql = "SELECT 1 FROM rankfile_due WHERE job = ?";
        Ok(self.select_one(sql, [job.word()], |_| Ok(()))?.is_some())
    }

    pub fn set_due(&self, job: Job, is_due: bool) -> Result<()> {
        self.execute("DELETE FROM rankfile_due WHERE job = ?", [job.word()])?;
        self.execute("INSERT INTO rankfile_due SELECT ? WHERE ?", (job.word(), is_due)).map(drop)
    }
}
