//! Games as CSV: a row for each row of `move_log`, or a row for each game.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::Write;

use chrono::{DateTime, NaiveDate};
use itertools::Itertools;

use super::{CsvWriter, Error, Notice, as_text};
use crate::opponent::Clock;
use crate::session::{self, Reader, Recorder, local_day};
use crate::store::{
    self, EFFECTS, Field, GameId, GameRow, LOG, PlayerRow, RowRef, Rows, RulesRow, Tables,
};
use crate::variant::has_built_in_rules;

/// The columns of the players' names, by seat.
pub(super) const SEATS: [&str; 6] = ["white", "black", "red", "blue", "green", "violet"];
/// The most characters that Excel keeps in a cell.
pub(super) const CELL_LIMIT: usize = 32_767;

/// What is the same in all of a game's rows.
struct Game {
    id: GameId,
    row: GameRow,
    players: Vec<PlayerRow>,
    clock: Option<Clock>,
    log: Rows<'static>,
    event: Option<String>,
    /// As JSON.
    tags: Option<String>,
    /// As JSON, by ply.
    comments: Vec<(i64, String)>,
    /// Whether it is a user's own game, and its text unless an earlier game has brought that.
    rules: Option<Option<String>>,
}

/// What one row is made from. It has no ply in a game with no moves, or if it is for a whole game.
struct Line<'a> {
    game: &'a Game,
    ply: Option<RowRef<'a>>,
    effects: Vec<RowRef<'a>>,
    /// After the ply, or after the game, unless that cannot be replayed.
    recorder: Option<&'a Recorder>,
    is_first: bool,
}

/// A column's name, and how its cell is found. `None` leaves the cell empty.
type Column = (&'static str, for<'a> fn(&'a Line<'a>) -> Option<Cow<'a, str>>);

const COLUMNS: &[Column] = &[
    ("game_id", |line| number(line.game.id)),
    ("variant", |line| text(&line.game.row.rules.variant)),
    ("white", |line| line.name(0)),
    ("black", |line| line.name(1)),
    ("winner", |line| text(line.game.row.winner.as_ref()?)),
    ("termination", |line| text(line.game.row.termination.as_ref()?)),
    ("ply", |line| line.logged("ply")),
    ("turn", |line| line.logged("turn")),
    ("kind", |line| line.logged("kind")),
    ("side", |line| line.logged("side")),
    ("player", |line| text(&line.mover()?.name)),
    ("piece", |line| line.logged("piece")),
    ("origin", |line| line.logged("origin")),
    ("target", |line| line.logged("target")),
    ("move", |line| line.logged("move")),
    ("san", |line| line.logged("san")),
    ("becomes", |line| line.logged("becomes")),
    ("captured", |line| line.logged("captured")),
    ("score", |line| line.logged("score")),
    ("played_at", |line| time(line.ply?.get("played_at").text()?)),
    ("fen", |line| owned_text(line.fen()?)),
    ("start_fen", |line| text(&line.first()?.row.start_fen)),
    ("tags", |line| text(line.first()?.tags.as_ref()?)),
    ("red", |line| line.name(2)),
    ("blue", |line| line.name(3)),
    ("green", |line| line.name(4)),
    ("violet", |line| line.name(5)),
    ("cost", |line| line.logged("cost")),
    ("repelled", |line| line.logged("repelled")),
    ("damage", |line| number(line.total(&["capture", "wound"])?)),
    ("healing", |line| number(line.total(&["heal"])?)),
    ("effects", |line| owned_text(line.effects.iter().map(in_words).join("; "))),
    ("health", |line| owned_text(wounded(line.recorder?))),
    ("reason", |line| line.logged("reason")),
    ("time_left_ms", |line| line.logged("time_left_ms")),
    ("comments", |line| line.game.comments(line.ply?.get("ply").number()?)),
    ("preface", |line| line.first()?.comments(0)),
    ("started_at", |line| time(line.game.row.started_at.as_ref()?)),
    ("date", |line| day(line.game.row.started_at.as_ref()?)),
    ("plies", |line| number(line.game.row.plies)),
    ("levels", |line| line.first()?.levels()),
    ("base_ms", |line| number(line.first()?.clock?.remaining.as_millis())),
    ("increment_ms", |line| number(line.first()?.clock?.increment.as_millis())),
    ("byoyomi_ms", |line| number(line.first()?.clock?.byoyomi.as_millis())),
    ("rules_hash", |line| line.first()?.rules_hash()),
    ("rules", |line| text(line.first()?.rules.as_ref()?.as_ref()?)),
];

/// The columns that only a row for a whole game has.
const WHOLE_GAME: &[Column] = &[
    ("event", |line| text(line.game.event.as_ref()?)),
    ("moves", |line| owned_text(line.game.log.iter().map(as_word).join(" "))),
];

#[rustfmt::skip]
const PER_GAME: [&str; 24] = [
    "game_id", "variant", "white", "black", "winner", "termination", "date", "event", "plies", "moves",
    "fen", "start_fen", "tags", "red", "blue", "green", "violet", "started_at", "levels",
    "base_ms", "increment_ms", "byoyomi_ms", "rules_hash", "rules",
];

fn text(text: &str) -> Option<Cow<'_, str>> {
    Some(as_text(text))
}

fn owned_text(text: String) -> Option<Cow<'static, str>> {
    Some(match as_text(&text) {
        Cow::Owned(marked) => marked.into(),
        Cow::Borrowed(_) => text.into(),
    })
}

fn number(number: impl ToString) -> Option<Cow<'static, str>> {
    Some(number.to_string().into())
}

/// A column of times holds nothing else, so that programs which give it a type are never surprised.
fn time(text: &str) -> Option<Cow<'_, str>> {
    DateTime::parse_from_rfc3339(text).ok().map(|_| text.into())
}

/// A whole date is meant as one. A year or a month is text, or a spreadsheet would invent the rest.
fn day(started_at: &str) -> Option<Cow<'_, str>> {
    let day = local_day(started_at);
    if day.parse::<NaiveDate>().is_ok() { Some(day.into()) } else { text(started_at) }
}

/// A ply among a game's moves: its SAN, `[FEN]` for an edit, or `[resign B]`.
fn as_word(ply: RowRef) -> String {
    let column = |name| ply.get(name).text().unwrap_or_default();
    match column("kind") {
        "edit" => format!("[{}]", column("setup")),
        "resign" => format!("[resign {}]", column("side")),
        _ => column("san").to_owned(),
    }
}

/// "wound B Guard d5 amount=2 health=8": a row of `move_effect`, without what does not apply.
fn in_words(effect: &RowRef) -> String {
    let value = |column| match effect.get(column) {
        Field::Number(number) => Some(number.to_string()),
        other => other.text().filter(|text| !text.is_empty()).map(str::to_owned),
    };
    let who = ["kind", "side", "piece", "state", "square"].map(value);
    let facts = ["destination", "becomes", "amount", "health"];
    let facts = facts.map(|column| Some(format!("{column}={}", value(column)?)));
    who.into_iter().chain(facts).flatten().join(" ")
}

/// "d5=8 e4=2": the health of each wounded piece.
fn wounded(recorder: &Recorder) -> String {
    let (rules, setup) = (recorder.rules(), recorder.setup());
    let wounded = setup.pieces().filter(|(_, piece)| piece.wounds > 0);
    wounded
        .map(|(cell, piece)| format!("{}={}", rules.board.name(cell), rules.health(piece)))
        .join(" ")
}

impl Game {
    fn comments(&self, ply: i64) -> Option<Cow<'_, str>> {
        let index = self.comments.binary_search_by_key(&ply, |&(ply, _)| ply).ok()?;
        text(&self.comments[index].1)
    }

    /// "B=3": the level of each side that the computer has.
    fn levels(&self) -> Option<Cow<'_, str>> {
        let level = |player: &PlayerRow| Some(format!("{}={}", player.side, player.level?));
        owned_text(self.players.iter().filter_map(level).join(" "))
    }

    fn rules_hash(&self) -> Option<Cow<'_, str>> {
        self.rules.as_ref().and_then(|_| text(&self.row.rules.hash))
    }
}

impl Line<'_> {
    /// The game, on its first row only.
    fn first(&self) -> Option<&Game> {
        self.is_first.then_some(self.game)
    }

    fn name(&self, seat: usize) -> Option<Cow<'_, str>> {
        text(&self.game.players.get(seat)?.name)
    }

    fn logged(&self, column: &str) -> Option<Cow<'_, str>> {
        let field = self.ply?.get(column);
        field.number().and_then(number).or_else(|| text(field.text()?))
    }

    fn fen(&self) -> Option<String> {
        self.recorder.map(Recorder::fen)
    }

    /// The health lost or gained through effects of some kinds, if the ply has any.
    fn total(&self, kinds: &[&str]) -> Option<i64> {
        let counts =
            |effect: &&RowRef| effect.get("kind").text().is_some_and(|kind| kinds.contains(&kind));
        let amounts = self.effects.iter().filter(counts).filter_map(|it| it.get("amount").number());
        amounts.reduce(i64::saturating_add)
    }

    /// Who made the move. An edit is nobody's.
    fn mover(&self) -> Option<&PlayerRow> {
        let side = self.ply.filter(|ply| ply.get("kind").text() != Some("edit"))?.get("side");
        self.game.players.iter().find(|player| Some(&*player.side) == side.text())
    }
}

/// Writes games one at a time, under one header.
pub struct CsvLog<W: Write> {
    out: CsvWriter<W>,
    columns: Vec<Column>,
    per_game: bool,
    reader: Reader,
    /// Whether each of the rules met so far must go with their games.
    travelling: HashMap<RulesRow, bool>,
    /// The hashes of the rules that are too long to repeat, and have been written.
    long_rules: HashSet<String>,
}

impl<W: Write> CsvLog<W> {
    pub fn begin(out: W, per_game: bool) -> Result<CsvLog<W>, Error> {
        let named = |name: &&str| COLUMNS.iter().chain(WHOLE_GAME).find(|column| column.0 == *name);
        let columns = match per_game {
            true => PER_GAME.iter().filter_map(named).copied().collect(),
            false => COLUMNS.to_vec(),
        };
        let mut out = CsvWriter::new(out);
        out.write(columns.iter().map(|&(name, _)| name.into()))?;
        let (reader, travelling, long_rules) = Default::default();
        Ok(CsvLog { out, columns, per_game, reader, travelling, long_rules })
    }

    /// Returns a warning if the game no longer replays. Its rows are then written as they are
    /// stored, without the FENs that cannot be worked out.
    pub fn write_game(&mut self, tables: &Tables, id: GameId) -> Result<Option<Notice>, Error> {
        match self.write_rows(tables, id) {
            Err(Error::Store(store::Error::BadValue(reason))) => Ok(Some(Notice::loss(format!(
                "game {id} is left out, as it cannot be read: {reason}"
            )))),
            written => Ok(written?.map(|reason| {
                Notice::warning(format!(
                    "game {id} lacks some FENs, as it cannot be replayed: {reason}"
                ))
            })),
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.out.finish()?)
    }

    fn write_rows(&mut self, tables: &Tables, id: GameId) -> Result<Option<String>, Error> {
        let game = &self.read(tables, id)?;
        let (entries, effects) = (tables.log(id)?, tables.rows(EFFECTS, id)?);
        let mut replay = match self.reader.start(tables, id, &game.row) {
            Ok(recorder) => Ok(recorder),
            Err(session::Error::Store(error)) => return Err(error.into()),
            Err(session::Error::Broken { reason, .. }) => Err(reason),
            Err(other) => Err(other.to_string()),
        };
        let mut effects = effects.iter().peekable();
        for (index, (entry, ply)) in entries.into_iter().zip(game.log.iter()).enumerate() {
            if let Ok(recorder) = &mut replay
                && let Err(reason) = recorder.follow(entry.deed.as_ref(), entry.notes)
            {
                replay = Err(format!("ply {}: {reason}", entry.ply));
            }
            if !self.per_game {
                let so_far = effects.peeking_take_while(|effect| effect.key()[..2] <= *ply.key());
                let effects = so_far.filter(|effect| effect.key()[..2] == *ply.key()).collect();
                let recorder = replay.as_ref().ok();
                self.write(&Line {
                    game,
                    ply: Some(ply),
                    effects,
                    recorder,
                    is_first: index == 0,
                })?;
            }
        }
        if self.per_game || game.log.iter().next().is_none() {
            let recorder = replay.as_ref().ok();
            self.write(&Line { game, ply: None, effects: Vec::new(), recorder, is_first: true })?;
        }
        Ok(replay.err())
    }

    fn read(&mut self, tables: &Tables, id: GameId) -> Result<Game, Error> {
        let row = tables.game(id)?.ok_or(Error::NoSuchGame(id))?;
        let (players, log) = (tables.players(id)?, tables.rows(LOG, id)?);
        let (tags, comments) = (tables.tags_as_json(id)?, tables.comments_as_json(id)?);
        let event = if self.per_game { tables.listed(id)?.map(|game| game.event) } else { None };
        let hash = &row.rules.hash;
        let rules = if !self.travels(tables, &row.rules) {
            None
        } else if self.long_rules.contains(hash) {
            Some(None)
        } else {
            let text = tables.rules_text(&row.rules)?;
            let is_long = text.as_ref().is_some_and(|text| text.len() > CELL_LIMIT);
            self.long_rules.extend(is_long.then(|| hash.clone()));
            Some(text)
        };
        let clock = tables.clock(id)?.map(|(clock, _)| clock);
        Ok(Game { id, row, players, clock, log, event, tags, comments, rules })
    }

    /// Rules go with their games unless every copy of rankfile has them.
    fn travels(&mut self, tables: &Tables, rules: &RulesRow) -> bool {
        *self.travelling.entry(rules.clone()).or_insert_with(|| {
            let text = tables.rules_text(rules).ok().flatten();
            !text.is_some_and(|text| has_built_in_rules(&rules.variant, &text))
        })
    }

    fn write(&mut self, line: &Line) -> Result<(), Error> {
        Ok(self.out.write(self.columns.iter().map(|(_, cell)| cell(line).unwrap_or_default()))?)
    }
}
