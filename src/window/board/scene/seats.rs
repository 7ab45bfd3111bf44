//! The players' strips: what each says, and where it goes round the board.

use std::time::Duration;

use itertools::Itertools;

use super::stage::Stage;
use crate::board::Side;
use crate::session;
use crate::tables::{Piece, SideInfo};
use crate::window::board::selection::Spot;
use crate::window::board::state::Standing;
use crate::window::board::strip::{self, ClockFace, Slot, Strip};
use crate::window::geometry::Rect;

const NARROW: i32 = 210;
const LOW_TIME: Duration = Duration::from_secs(10);

/// A longer turn is told only in words.
const MOST_PIPS: u8 = 9;

impl Stage<'_> {
    /// A row of strips below the board and a row above, clockwise as the sides sit.
    pub fn strips(&self) -> Vec<Strip> {
        let (rules, view) = (self.state.rules(), self.style.view);
        let mut sides =
            rules.players().sorted_by_key(|&side| view.heading(&rules.board, side)).collect_vec();
        // Clockwise, the near row runs from right to left. The viewer is in its middle, or at its left.
        let near = (sides.len() / 2).max(1);
        sides.rotate_right(near / 2);
        let (near, far) = sides.split_at(near);
        let rows = [(near.iter().rev().collect_vec(), true), (far.iter().collect_vec(), false)];
        let strips = rows.into_iter().flat_map(|(sides, is_near)| {
            let row = self.row_area(is_near, sides.len());
            let width = row.w / sides.len().max(1) as i32;
            let place = move |at: i32| Rect { x: row.x + at * width, w: width, ..row };
            sides.into_iter().zip(0..).map(move |(&side, at)| self.strip(side, place(at)))
        });
        strips.collect()
    }

    fn strip(&self, side: Side, area: Rect) -> Strip {
        let (snapshot, rules) = (&self.state.snapshot, self.state.rules());
        let position = self.state.moment().game.as_ref().map(|game| game.position());
        let outcome = snapshot.outcome().filter(|_| !self.state.is_looking_back());
        let is_out = position.is_some_and(|position| !position.is_in(rules, side));
        let is_active = match &outcome {
            Some(outcome) => outcome.winner == Some(rules.captain(side)),
            None => self.state.moment().setup.side_to_move() == side,
        };
        let doing = match &outcome {
            _ if is_out => Some("out"),
            Some(outcome) if outcome.winner.is_none() => Some("draw"),
            _ if !is_active => None,
            Some(_) => Some("winner"),
            None if snapshot.computer_to_move().is_some() && !self.state.is_looking_back() => {
                Some("thinking…")
            }
            None => Some("to move"),
        };
        let playing = position.filter(|_| outcome.is_none() && !is_out);
        let countdown = playing.and_then(|position| session::countdown(rules, position, side));
        // A narrow strip has no room for both, and its ring shows whose move it is.
        let doing = doing.filter(|_| countdown.is_none() || area.w >= NARROW);
        let start = &snapshot.variant.start;
        let stocked = || rules.kinds().find(|&kind| start.hand(side, kind) > 0);
        let emblem = self.state.leader(start, side).map(|(_, piece)| piece);
        let emblem = emblem.or_else(|| Some(Piece::new(side, stocked()?)));
        // The tables know a side by its code, which is given here unless it is the name's initial.
        let SideInfo { code, name, .. } = rules.side(side);
        let name =
            if name.starts_with(code.as_str()) { name.clone() } else { format!("{name} ({code})") };
        let pawns = (self.state.material_lead(side) + 50) / 100;
        let lead = (pawns > 0 && area.w >= NARROW).then(|| format!("+{pawns}"));
        Strip {
            side,
            area,
            player: snapshot.player(side).to_string(),
            caption: [Some(name), doing.map(String::from), countdown, lead]
                .into_iter()
                .flatten()
                .join(" · "),
            emblem: emblem.map(|piece| self.picture(piece)).unwrap_or_default(),
            is_active,
            is_out,
            clock: self.clock(side),
            points: playing
                .filter(|_| is_active)
                .map(|position| (position.points_left(rules), position.state().turn_length(rules)))
                .filter(|(_, all)| (2..=MOST_PIPS).contains(all)),
            is_tray: rules.hands.is_some(),
            slots: if rules.hands.is_some() || rules.sides.len() == 2 {
                self.slots(side)
            } else {
                Vec::new()
            },
        }
    }

    /// The side's clock as it stands, or as it stood in the position on show.
    fn clock(&self, side: Side) -> Option<ClockFace> {
        let (snapshot, is_present) = (&self.state.snapshot, !self.state.is_looking_back());
        let is_live = is_present && self.state.standing == Standing::InPlay;
        let clock = snapshot.clock_of(side).filter(|_| is_live);
        let clock = clock.or_else(|| snapshot.clock_after(self.state.plies_of_the_game(), side))?;
        Some(ClockFace {
            text: session::clock_face(clock),
            is_running: is_live && snapshot.clocks_run() && snapshot.setup.side_to_move() == side,
            is_low: clock.remaining + clock.byoyomi < LOW_TIME,
        })
    }

    /// As wide as the board, or as its strips need, and just beyond the board's labels.
    fn row_area(&self, is_near: bool, strips: usize) -> Rect {
        let cells = self.layout.extent();
        let labels = self.layout.labels.iter().map(|label| label.area);
        let whole = labels.fold(cells.inset(0, -10), Rect::union);
        let y = if is_near { whole.bottom() + 2 } else { whole.y - strip::HEIGHT - 2 };
        let width = (cells.w + 4).max(420).max(220 * strips as i32).min(self.area.w);
        Rect::new(cells.centre().x - width / 2, y, width, strip::HEIGHT).kept_within(self.area)
    }

    /// A side's hand, or in a game without hands the other side's pieces that have been taken.
    fn slots(&self, side: Side) -> Vec<Slot> {
        let (moment, rules) = (self.state.moment(), self.state.rules());
        let counts = if rules.hands.is_some() {
            // A side that is moving for another drops from that side's hand.
            let is_to_move = side == moment.setup.side_to_move();
            let side = if is_to_move { moment.setup.state.owner_to_move(rules) } else { side };
            rules
                .kinds()
                .map(|kind| (moment.setup.hand(side, kind) as usize, Piece::new(side, kind)))
                .collect_vec()
        } else {
            let taken = moment.captured.iter().filter(|piece| piece.side != side);
            let plain = taken.map(|piece| Piece::new(piece.side, rules.kind(piece.kind).base));
            plain.sorted_by_key(|piece| piece.kind.index()).dedup_with_count().collect_vec()
        };
        let slot = |(count, piece): (usize, Piece)| {
            let spot = Spot::Hand(piece.side, piece.kind);
            Slot {
                spot,
                picture: self.picture(piece),
                count,
                is_held: self.held().contains(&spot),
                mark: self.picks().into_iter().find(|pick| pick.0 == spot).map(|pick| pick.1),
            }
        };
        counts.into_iter().filter(|&(count, _)| count > 0).map(slot).collect()
    }
}
