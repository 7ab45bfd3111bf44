//! Installing `schema.sql`, and putting back what another program has dropped from it.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::iproduct;

use super::file::APPLICATION_ID;
use super::{Error, Job, Result, Tables, additions};

/// The tables that hold what cannot be worked out again.
const RECORDS: [&str; 5] = ["game_file", "game", "player", "move_log", "move_effect"];

/// The other tables that hold what cannot be worked out again. The games can be played without it.
const ANNEXES: [&str; 9] = [
    "opening",
    "puzzle",
    "game_tag",
    "move_comment",
    "move_review",
    "clock",
    "undone_ply",
    "undone_result",
    "changed_weight",
];

pub(super) const USUAL_OPENINGS: &str = include_str!("openings.sql");

const EVERY_WRITE: &[&str] = &["insert", "update", "delete"];

/// The tables from which `stay` and its like are made.
pub(super) const PAST: [&str; 4] =
    ["rankfile_stays", "rankfile_cell", "rankfile_rank", "rankfile_ply"];
/// Those by which games are matched with openings.
const OPENINGS: [&str; 3] = ["opening", "rankfile_opening_line", "rankfile_game_opening"];

/// The statements that other programs may not run on some tables, and what to do instead.
#[rustfmt::skip]
const REFUSED: &[(&[&str], &[&str], &str)] = &[
    (&["game", "player"], &["insert"], "rankfile new and rankfile import add games"),
    (&["player"], &["delete"], "they go with their game: DELETE FROM game, or rankfile delete"),
    (&["game_file"], EVERY_WRITE, "rules come with rankfile new, and go with their last game"),
    (&["move_log", "move_effect", "undone_ply", "undone_result"], EVERY_WRITE,
     "rankfile move and rankfile undo change the moves, as do move_request and command_request"),
    (&["move_review"], EVERY_WRITE, "rankfile review writes them"),
    (&["puzzle"], &["insert", "update"], "rankfile review and rankfile puzzles find them"),
    (&["clock"], EVERY_WRITE, "rankfile new --clock gives a game its clocks"),
    (&["position"], &["insert", "delete"], "rankfile open makes another game current, as does command_request"),
    (&["legal_move", "legal_effect", "aura_effect", "candidate"], EVERY_WRITE,
     "they follow from the position: UPDATE board, or rankfile move"),
    (&["piece_kind"], &["insert", "delete"], "rankfile new starts a game with other pieces"),
    (&["move_rule", "move_table", "passable", "aura", "grid", "compiled", "rankfile_no_screen", "rankfile_ally"],
     EVERY_WRITE, "they follow from the rules: UPDATE piece_kind SET moves, or rankfile new with a game file"),
    (&["usual_weight"], EVERY_WRITE, "UPDATE weight instead"),
    (&["changed_weight"], &["insert", "update"], "UPDATE weight instead"),
    (&["move_request", "command_request"], &["update"], "DELETE a request, and INSERT another"),
    (&["position_index", "rankfile_stays", "rankfile_cell", "rankfile_rank", "rankfile_ply"], EVERY_WRITE,
     "rankfile verify --reindex makes them anew"),
    (&["rankfile_opening_line", "rankfile_game_opening"], EVERY_WRITE, "they follow from the table opening"),
    (&["game_digest", "rankfile_former_digest", "rankfile_set_up", "rankfile_lost", "rankfile_former_result",
       "rankfile_new_moves", "lineage"], EVERY_WRITE, "it keeps them for itself"),
    (&["outside_edit", "rankfile_corrected", "rankfile_due"], &["update", "delete"], "it keeps them for itself"),
];

/// The tables whose rows anyone may delete once their game is gone.
#[rustfmt::skip]
const OF_A_GAME: [&str; 12] = [
    "player", "move_log", "move_effect", "move_review", "clock", "undone_ply", "undone_result", "game_digest",
    "rankfile_former_digest", "rankfile_former_result", "rankfile_game_opening", "rankfile_stays",
];

/// The views of the past. SQLite would refuse a write to one too, but with no advice.
const HISTORY: [&str; 4] = ["stay", "past_square", "past_board", "material"];

static SCHEMA: LazyLock<String> = LazyLock::new(|| {
    let guards = REFUSED.iter().flat_map(|&(tables, writes, advice)| {
        iproduct!(tables, writes).map(move |(table, write)| guard(table, write, advice))
    });
    let files = concat!(include_str!("../../schema.sql"), include_str!("corrections.sql"));
    guards
        .chain(HISTORY.map(history_guards))
        .fold(files.to_owned(), |schema, guard| schema + &guard)
});

fn guard(table: &str, write: &str, advice: &str) -> String {
    let goes_with_game = write == "delete" && OF_A_GAME.contains(&table);
    let exception = if goes_with_game { " AND OLD.game_id IN (SELECT id FROM game)" } else { "" };
    format!(
        "CREATE TRIGGER IF NOT EXISTS rankfile_{table}_no_{write} BEFORE {write} ON {table}
WHEN NOT EXISTS (SELECT 1 FROM own_write){exception}
BEGIN SELECT RAISE(ABORT, 'only rankfile can {write} rows of {table}: {advice}'); END;\n"
    )
}

pub(super) fn history_guards(view: &str) -> String {
    let advice = "UPDATE board sets up a position, and rankfile undo takes a move back";
    let guard = |write| {
        format!(
            "CREATE TRIGGER IF NOT EXISTS rankfile_{view}_no_{write} INSTEAD OF {write} ON {view}
BEGIN SELECT RAISE(ABORT, '{view} follows from the moves: {advice}'); END;\n"
        )
    };
    EVERY_WRITE.iter().map(guard).collect()
}

/// The name of every table, index, view and trigger in the schema.
fn object_names() -> impl Iterator<Item = &'static str> {
    SCHEMA.split("IF NOT EXISTS ").skip(1).filter_map(|rest| rest.split_whitespace().next())
}

impl Tables<'_> {
    /// Whether nothing of the fixed schema is missing.
    pub fn is_whole(&self) -> Result<bool> {
        let present = self.object_names()?;
        Ok(object_names().all(|name| present.contains(name)))
    }

    /// Whether the flag that marks our own writes has been committed, which turns every guard off. A
    /// user's trigger can do that by `RAISE(FAIL)` inside one of ours. Our next write clears it.
    pub fn is_unguarded(&self) -> Result<bool> {
        Ok(self.select_one("SELECT 1 FROM own_write", [], |_| Ok(()))?.is_some())
    }

    /// Makes a blank file ours, with no game.
    pub(super) fn create_schema(&self, format: i32) -> Result<()> {
        self.stamp(format)?;
        self.install_schema()?;
        self.execute_batch(USUAL_OPENINGS)?;
        self.set_due(Job::Openings, false)?;
        self.show_no_game()
    }

    pub(super) fn stamp(&self, format: i32) -> Result<()> {
        self.sql.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(self.sql.pragma_update(None, "user_version", format)?)
    }

    /// Puts back what is missing, unless that is something which cannot be worked out again.
    pub(super) fn mend_schema(&self) -> Result<()> {
        let present = self.object_names()?;
        if let Some(lost) = RECORDS.iter().find(|&&table| !present.contains(table)) {
            return Err(Error::Damaged(format!("its table {lost} is missing")));
        }
        self.install_schema()?;
        for lost in ANNEXES.iter().filter(|&&table| !present.contains(table)) {
            self.execute("INSERT INTO rankfile_lost (name) VALUES (?)", [lost])?;
        }
        if !present.contains("opening") {
            self.execute_batch(USUAL_OPENINGS)?;
        }
        for (job, tables) in [(Job::Stays, &PAST[..]), (Job::Openings, &OPENINGS)] {
            if tables.iter().any(|&table| !present.contains(table)) {
                self.set_due(job, true)?;
            }
        }
        self.widen_past_board()?;
        if present.contains("position_index") { Ok(()) } else { self.lose_index() }
    }

    /// Makes whatever the schema lacks, and leaves the flag that marks our own writes set.
    fn install_schema(&self) -> Result<()> {
        self.alter(&SCHEMA)?;
        // A table that has just come back is empty. So the rules must be written out again, and if
        // `position` no longer says which game is current, the newest is.
        self.execute_batch(
            "INSERT INTO own_write VALUES (1);
             DELETE FROM compiled;
             INSERT INTO lineage SELECT random() WHERE NOT EXISTS (SELECT 1 FROM lineage);
             INSERT INTO position (game_id)
             SELECT (SELECT max(id) FROM game) WHERE NOT EXISTS (SELECT 1 FROM position)",
        )?;
        Ok(())
    }

    /// Runs `fill` without our triggers for a kind of write to some tables, as a trigger on each
    /// row would slow a large one.
    pub(super) fn unguarded<T>(
        &self,
        write: &str,
        tables: &[&str],
        fill: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let mut guards = additions::objects(&self.sql)?;
        let event = format!(" {write} on ");
        let is_for_write =
            |sql: &str| sql.lines().next().is_some_and(|it| it.to_lowercase().contains(&event));
        guards.retain(|it| it.is_ours() && tables.contains(&&*it.table) && is_for_write(&it.sql));
        guards.iter().try_for_each(|it| self.drop_object(it))?;
        let filled = fill()?;
        self.sql.flush_prepared_statement_cache();
        guards.iter().try_for_each(|it| self.create_object(it))?;
        Ok(filled)
    }

    pub(super) fn object_names(&self) -> Result<HashSet<String>> {
        self.select("SELECT name FROM sqlite_schema", [], |row| row.get(0))
    }
}
