//! The `(board-setup …)` section.

use super::names::{Names, unknown};
use crate::board::{Compass, Side};
use crate::rules::{MAX_IN_HAND, Setup, State};
use crate::tables::Piece;
use crate::variant::Fault;
use crate::variant::faults::MAX_FAULTS;
use crate::variant::zrf::syntax::Node;

/// A variant may inherit a set-up for a player that it lacks, which is left out.
pub fn read(names: &Names<'_, '_>, warnings: &mut Vec<Fault>) -> Result<Setup, Fault> {
    let game = names.game;
    let mut start = Setup {
        cells: vec![None; game.layout.rectangles.len()],
        hands: vec![vec![0; game.pieces.len()]; names.seating.len()],
        state: State::START,
    };
    for &army in &game.setup {
        let player =
            army.items().next().ok_or_else(|| army.unexpected("a player and its pieces"))?;
        match names.side(player) {
            Ok(side) => {
                army.rest().try_for_each(|it| set_up(names, side, it, &mut start, warnings))?
            }
            Err(fault) if warnings.len() < MAX_FAULTS => warnings.push(fault),
            Err(_) => {}
        }
    }
    Ok(start)
}

/// `(Pawn a2 b2 off 6)`.
fn set_up(
    names: &Names<'_, '_>,
    side: Side,
    list: Node<'_>,
    start: &mut Setup,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let mut items = list.items();
    let kind =
        names.kind(items.next().ok_or_else(|| list.unexpected("a piece and its positions"))?)?;
    while let Some(item) = items.next() {
        if item.word() == Some("off") {
            let more: u32 =
                items.next().ok_or_else(|| item.fault("`off` takes a number"))?.number()?;
            let held = &mut start.hands[side.index()][kind.index()];
            let wanted = more.saturating_add((*held).into());
            *held = wanted.min(MAX_IN_HAND.into()) as u16;
            if wanted > MAX_IN_HAND.into() && warnings.len() < MAX_FAULTS {
                warnings
                    .push(item.fault(format!("this stock is cut to the limit of {MAX_IN_HAND}")));
            }
        } else {
            let known = names.game.layout.spots.keys().map(String::as_str);
            for cell in
                names.find_cells(item, side).ok_or_else(|| unknown(item, "position", known))?
            {
                start.cells[cell.index()] = Some(Piece::new(side, kind));
            }
        }
    }
    Ok(())
}

/// A side faces away from the half of the board that it starts in. Failing that, the second faces
/// the first.
pub fn forwards(names: &Names<'_, '_>, start: &Setup) -> Vec<Compass> {
    let forward = |side: Side| {
        let own = start.pieces().filter(|(_, piece)| piece.side == side);
        let height: isize =
            own.map(|(cell, _)| (2 * cell.index() + 1) as isize - start.cells.len() as isize).sum();
        if height > 0 || height == 0 && side == Side::SECOND { Compass::S } else { Compass::N }
    };
    names.sides().map(forward).collect()
}
