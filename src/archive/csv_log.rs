//! The CSV log: a row for each row of `move_log`, with its game's facts and the FEN after it.

use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

use itertools::Itertools;

use super::{CsvWriter, Error, as_text};
use crate::session::Replay;
use crate::store::{EffectRow, GameId, GameRow, LogRow, PlayerRow, Store, Tables};
use crate::variant::Variant;

#[derive(Clone, Copy, Debug, Default)]
pub struct CsvOptions {
    /// `None` for every game, in order of id.
    pub game: Option<GameId>,
    /// Whether to begin with the byte-order mark, without which Excel garbles accents.
    pub bom: bool,
}

/// What one row is made from. A game with no moves has one row, with no ply.
struct Line<'a> {
    id: GameId,
    game: &'a GameRow,
    players: &'a [PlayerRow],
    tags: Option<String>,
    ply: Option<&'a LogRow>,
    effects: Vec<EffectRow>,
    fen: Option<String>,
    /// The wounded pieces after the ply.
    health: Option<String>,
    is_first: bool,
}

/// A column's name, and how its cell is found. `None` leaves the cell empty.
type Column = (&'static str, for<'a> fn(&'a Line<'a>) -> Option<Cow<'a, str>>);

const COLUMNS: [Column; 35] = [
    ("game_id", |line| number(line.id)),
    ("variant", |line| text(&line.game.variant)),
    ("white", |line| text(&line.players.first()?.name)),
    ("black", |line| text(&line.players.get(1)?.name)),
    ("winner", |line| text(line.game.winner.as_ref()?)),
    ("termination", |line| text(line.game.termination.as_ref()?)),
    ("ply", |line| number(line.ply?.ply)),
    ("turn", |line| number(line.ply?.turn)),
    ("kind", |line| text(&line.ply?.kind)),
    ("side", |line| text(&line.ply?.side)),
    ("player", |line| text(&line.mover()?.name)),
    ("piece", |line| text(line.ply?.details.piece.as_ref()?)),
    ("origin", |line| text(line.ply?.details.origin.as_ref()?)),
    ("target", |line| text(line.ply?.details.target.as_ref()?)),
    ("move", |line| text(line.ply?.record.name()?)),
    ("san", |line| text(line.ply?.details.san.as_ref()?)),
    ("becomes", |line| text(line.ply?.details.becomes.as_ref()?)),
    ("captured", |line| text(line.ply?.details.captured.as_ref()?)),
    ("score", |line| number(line.ply?.record.notes.score?)),
    ("played_at", |line| Some(line.ply?.record.notes.played_at.as_ref()?.into())),
    ("fen", |line| text(line.fen.as_ref()?)),
    ("start_fen", |line| text(&line.game.start_fen).filter(|_| line.is_first)),
    ("tags", |line| text(line.tags.as_ref()?).filter(|_| line.is_first)),
    ("red", |line| text(&line.players.get(2)?.name)),
    ("blue", |line| text(&line.players.get(3)?.name)),
    ("green", |line| text(&line.players.get(4)?.name)),
    ("violet", |line| text(&line.players.get(5)?.name)),
    ("cost", |line| number(line.ply?.details.cost?)),
    ("repelled", |line| number(u8::from(line.ply?.details.repelled?))),
    ("damage", |line| number(line.total(&["capture", "wound"])?)),
    ("healing", |line| number(line.total(&["heal"])?)),
    ("effects", |line| {
        Some(as_text(&line.effects.iter().map(in_words).join("; ")).into_owned().into())
    }),
    ("health", |line| text(line.health.as_ref()?)),
    ("reason", |line| text(line.ply?.record.notes.reason.as_ref()?)),
    ("time_left_ms", |line| number(line.ply?.record.notes.time_left?.as_millis())),
];

fn text(text: &str) -> Option<Cow<'_, str>> {
    Some(as_text(text))
}

fn number(number: impl ToString) -> Option<Cow<'static, str>> {
    Some(number.to_string().into())
}

/// "wound B Guard d5 amount=2 health=8": a row of `move_effect`, without what does not apply.
fn in_words(effect: &EffectRow) -> String {
    let EffectRow { kind, side, piece, state, square, destination, becomes, amount, health } =
        effect;
    let who = [kind, side, piece, state].into_iter().chain(square).filter(|word| !word.is_empty());
    let facts = [
        destination.as_ref().map(|square| format!("destination={square}")),
        becomes.as_ref().map(|piece| format!("becomes={piece}")),
        amount.map(|amount| format!("amount={amount}")),
        Some(format!("health={health}")),
    ];
    who.cloned().chain(facts.into_iter().flatten()).join(" ")
}

/// "d5=8 e4=2": the health of each wounded piece.
fn wounded(replay: &Replay) -> String {
    let (rules, setup) = (&replay.variant().rules, replay.setup());
    let wounded = setup.pieces().filter(|(_, piece)| piece.wounds > 0);
    wounded
        .map(|(cell, piece)| format!("{}={}", rules.board.name(cell), rules.health(piece)))
        .join(" ")
}

impl Line<'_> {
    /// The health lost or gained through effects of some kinds, if the ply has any.
    fn total(&self, kinds: &[&str]) -> Option<u32> {
        let effects = self.effects.iter().filter(|effect| kinds.contains(&effect.kind.as_str()));
        effects.filter_map(|effect| effect.amount).sum1()
    }

    /// Who made the move. An edit is nobody's.
    fn mover(&self) -> Option<&PlayerRow> {
        let ply = self.ply.filter(|ply| ply.kind != "edit")?;
        self.players.iter().find(|player| player.side == ply.side)
    }

    fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        COLUMNS.iter().map(|(_, cell)| cell(self).unwrap_or_default())
    }
}

/// Writes the CSV log, a game at a time, as the file stood when the export began. Returns a
/// warning for each game that no longer replays: its rows are all there, but some lack their FEN.
pub fn write_csv(
    store: &Store,
    options: &CsvOptions,
    mut out: impl Write,
) -> Result<Vec<String>, Error> {
    let tables = store.read()?;
    let games = match options.game {
        Some(id) => tables.game(id)?.map(|_| vec![id]).ok_or(Error::NoSuchGame(id))?,
        None => tables.game_ids()?,
    };
    if options.bom {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut export =
        Export { out: CsvWriter::new(out), variants: Vec::new(), warnings: Vec::new() };
    export.out.write(COLUMNS.iter().map(|&(name, _)| name.into()))?;
    games.into_iter().try_for_each(|id| export.write_game(&tables, id))?;
    export.out.finish()?;
    Ok(export.warnings)
}

struct Export<W: Write> {
    out: CsvWriter<W>,
    /// The rules compiled so far.
    variants: Vec<Arc<Variant>>,
    warnings: Vec<String>,
}

impl<W: Write> Export<W> {
    fn write_game(&mut self, tables: &Tables, id: GameId) -> Result<(), Error> {
        let game = &tables.game(id)?.ok_or(Error::NoSuchGame(id))?;
        let (players, log) = (&tables.players(id)?, tables.log(id)?);
        let mut line = Line {
            id,
            game,
            players,
            tags: tables.tags(id)?,
            ply: None,
            effects: Vec::new(),
            fen: Some(game.start_fen.clone()),
            health: None,
            is_first: true,
        };
        if log.is_empty() {
            return Ok(self.out.write(line.cells())?);
        }
        let mut replay = self.start(game);
        for ply in &log {
            replay = replay.and_then(|mut replay| {
                replay
                    .follow(&ply.record)
                    .map_err(|reason| format!("ply {}: {reason}", ply.ply))?;
                Ok(replay)
            });
            (line.ply, line.fen) = (Some(ply), replay.as_ref().ok().map(Replay::fen));
            (line.effects, line.health) =
                (tables.effects(id, ply.ply)?, replay.as_ref().ok().map(wounded));
            self.out.write(line.cells())?;
            line.is_first = false;
        }
        self.warnings.extend(replay.err().map(|reason| {
            format!("game {id} lacks some FENs, as it cannot be replayed: {reason}")
        }));
        Ok(())
    }

    fn start(&mut self, game: &GameRow) -> Result<Replay, String> {
        let known = self.variants.iter().find(|variant| game.has_rules_of(variant));
        let replay = Replay::from_start(game, known)?;
        if known.is_none() {
            self.variants.push(replay.variant().clone());
        }
        Ok(replay)
    }
}
