//! A piece's moves, and the promotions and transforms that follow them.

use toml_edit::{Array, InlineTable, Value};

use super::{Draft, Place, Refusal, StockPiece, Targets};

/// What a move does with the pieces that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveType {
    AttackOrMove,
    AttackIfOccupied,
    AttackWithoutMoving,
    MoveOnly,
    Heal,
}

impl MoveType {
    pub const ALL: [MoveType; 5] = [
        MoveType::AttackOrMove,
        MoveType::AttackIfOccupied,
        MoveType::AttackWithoutMoving,
        MoveType::MoveOnly,
        MoveType::Heal,
    ];

    pub fn title(self) -> &'static str {
        match self {
            MoveType::AttackOrMove => "Attack or move",
            MoveType::AttackIfOccupied => "Attack if occupied",
            MoveType::AttackWithoutMoving => "Attack without moving",
            MoveType::MoveOnly => "Move only",
            MoveType::Heal => "Heal",
        }
    }

    /// Its `mode` and its `act`.
    fn keys(self) -> (&'static str, &'static str) {
        match self {
            MoveType::AttackOrMove => ("mc", ""),
            MoveType::AttackIfOccupied => ("c", ""),
            MoveType::AttackWithoutMoving => ("c", "shoot"),
            MoveType::MoveOnly => ("m", ""),
            MoveType::Heal => ("mc", "heal"),
        }
    }
}

impl Draft {
    pub fn moves(&self, piece: &str) -> Vec<Place> {
        self.items_of(&Place::piece(piece), &["moves", "also"])
    }

    /// Adds a move that has no targets yet.
    pub fn add_move(&mut self, piece: &str) -> Place {
        let piece = Place::piece(piece);
        let list = piece.key(if self.has(&piece.key("also")) { "also" } else { "moves" });
        self.push(&list, InlineTable::from_iter([("steps", Array::new())]))
    }

    /// Removes a move, an aura or a promotion.
    pub fn remove_entry(&mut self, place: &Place) {
        self.remove(place);
        self.outdate_description(place);
    }

    /// Gives a piece another's moves in place of its own.
    pub fn move_like(&mut self, piece: &str, model: &str) {
        let moves = self.moves(model);
        let moves = moves.iter().filter_map(|place| self.get(place)?.clone().into_value().ok());
        self.replace_moves(piece, moves.map(|each| each.decorated("", "")).collect());
        self.drop_castling(piece);
    }

    pub fn move_like_stock(&mut self, piece: &str, model: StockPiece) {
        self.replace_moves(piece, vec![self.stock_moves(model).into()]);
    }

    fn replace_moves(&mut self, piece: &str, moves: Vec<Value>) {
        let list = Place::piece(piece).key("moves");
        match <[Value; 1]>::try_from(moves) {
            Ok([only]) => self.set(&list, only),
            Err(moves) => self.set(&list, moves.into_iter().collect::<Value>()),
        }
        self.remove(&Place::piece(piece).key("also"));
        self.outdate_description(&list);
    }

    /// Only one piece of a side may castle, so a piece that takes after it does not.
    pub(super) fn drop_castling(&mut self, piece: &str) {
        for place in self.moves(piece).iter().rev() {
            let Some(xbetza) = self.text(&place.key("xbetza")) else { continue };
            match without_castling(xbetza) {
                rest if rest == xbetza => {}
                rest if rest.is_empty() => self.remove_entry(place),
                rest => self.set_xbetza(place, &rest),
            }
        }
    }

    /// What a built-in game said of a piece is no longer true once a part of the piece has changed.
    pub fn outdate_description(&mut self, part: &Place) {
        if let ["pieces", piece, _, ..] = part.keys()[..] {
            self.forget_borrowed(&Place::piece(piece).key("help"));
        }
    }

    /// None if it is of no one type, as when its XBetza moves one way and captures another.
    pub fn move_type(&self, place: &Place) -> Option<MoveType> {
        match self.text(&place.key("act")) {
            Some(act) => MoveType::ALL.into_iter().find(|known| known.keys().1 == act),
            None => {
                let mode = self.targets(place)?.mode;
                MoveType::ALL.into_iter().find(|known| known.keys() == (&mode, ""))
            }
        }
    }

    pub fn set_move_type(&mut self, place: &Place, move_type: MoveType) -> Result<(), Refusal> {
        let (mode, act) = move_type.keys();
        match self.targets(place) {
            Some(targets) if targets.mode != mode => {
                self.set_targets(place, &Targets { mode: mode.to_owned(), ..targets });
            }
            None if self.has(&place.key("paths")) => {
                self.set_unless(&place.key("mode"), mode, "mc")
            }
            None if mode != "mc" && act.is_empty() => {
                return Err(format!(
                    "in XBetza, put `{mode}` before each capital that should do so"
                ));
            }
            _ => {}
        }
        self.set_unless(&place.key("act"), act, "");
        self.outdate_description(place);
        Ok(())
    }

    /// A piece's promotions, then its transforms.
    pub fn changes(&self, piece: &str) -> Vec<Place> {
        self.items_of(&Place::piece(piece), &["promotion", "transforms"])
    }

    /// Adds a promotion on the last rank, to the first piece that is neither this nor royal.
    pub fn add_promotion(&mut self, piece: &str) -> Place {
        let is_offered = |other: &String| other != piece && !self.is_royal(other);
        let to = Value::from_iter(self.pieces().into_iter().find(is_offered));
        self.push(&Place::piece(piece).key("promotion"), InlineTable::from_iter([("to", to)]))
    }

    /// Adds a piece to those that another may become, or takes it from them.
    pub fn offer(&mut self, list: &Place, piece: &str, other: &str, is_offered: bool) {
        let old = self.named_pieces(list).unwrap_or_default().into_iter();
        let kept = old.filter(|name| name != other && name != piece);
        let offered: Vec<String> = kept.chain(is_offered.then(|| other.to_owned())).collect();
        self.set_words(list, &offered);
        self.outdate_description(list);
    }

    /// Adds the choice of becoming any piece after any move.
    pub fn add_transform(&mut self, piece: &str) -> Place {
        let keys = [("to", Value::from("all")), ("optional", true.into())];
        self.push(&Place::piece(piece).key("transforms"), InlineTable::from_iter(keys))
    }
}

/// XBetza without its terms of `O`. A term is small letters, a capital and perhaps a range.
fn without_castling(xbetza: &str) -> String {
    let mut rest = xbetza.to_owned();
    while let Some((before, after)) = rest.split_once('O') {
        let before = before.trim_end_matches(|letter: char| letter.is_ascii_lowercase());
        rest =
            format!("{before}{}", after.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    }
    rest
}
