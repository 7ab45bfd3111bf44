//! The `key=value` fields of a FEN that only a scripted game has.

use itertools::{Itertools, iproduct};

use crate::board::Cell;
use crate::rules::{Chain, Setup};
use crate::tables::Rules;
use crate::tables::script::{MoveType, Script};

/// Each key with its values. An attribute is given only where a new piece's would differ.
pub(super) fn fields(
    rules: &Rules,
    script: &Script,
    setup: &Setup,
) -> [(&'static str, Vec<String>); 7] {
    let progress = &setup.state.progress;
    let name = |cell: Cell| rules.board.name(cell).to_owned();
    let attributes = |value: bool| {
        let all = iproduct!(setup.pieces(), script.attributes.iter().enumerate());
        let given = all.filter(|&((_, piece), (bit, _))| {
            piece.toggled >> bit & 1 == 1 && (script.attributes_of(piece) >> bit & 1 == 1) == value
        });
        given.map(|((cell, _), (_, attribute))| format!("{}:{attribute}", name(cell))).collect()
    };
    let chain = progress.chain.map(|Chain { cell, only }| {
        [name(cell).as_str()].into_iter().chain(only.map(|only| script.move_type(only))).join(":")
    });
    let taken = (0..script.watched.len()).filter(|bit| progress.taken >> bit & 1 == 1);
    [
        ("order", (progress.entry > 0).then(|| progress.entry.to_string()).into_iter().collect()),
        ("partial", chain.into_iter().collect()),
        ("from", progress.last_from.map(name).into_iter().collect()),
        ("to", progress.last_to.map(name).into_iter().collect()),
        ("captured", taken.map(|bit| (bit + 1).to_string()).collect()),
        ("true", attributes(true)),
        ("false", attributes(false)),
    ]
}

pub(super) fn apply(
    rules: &Rules,
    script: &Script,
    key: &str,
    value: &str,
    setup: &mut Setup,
) -> Option<()> {
    let (state, cell) = (&mut setup.state, |name: &str| rules.board.cell(name));
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    match key {
        "order" => {
            let entry = index(value)?;
            script.turns.get(entry).filter(|turn| turn.player == state.side_to_move)?;
            state.set_entry(script, entry);
        }
        "partial" => {
            let (name, only) = match value.split_once(':') {
                Some((name, only)) => {
                    (name, Some(script.move_types.iter().position(|it| it == only)?))
                }
                None => (value, None),
            };
            let cell = cell(name).filter(|cell| setup.cells[cell.index()].is_some())?;
            state.progress.chain =
                Some(Chain { cell, only: only.map(|only| MoveType(only as u8)) });
        }
        "from" if script.reads_last.0 => state.progress.last_from = Some(cell(value)?),
        "to" if script.reads_last.1 => state.progress.last_to = Some(cell(value)?),
        "captured" => {
            for number in value.split(',') {
                state.progress.taken |=
                    1 << index(number).filter(|&bit| bit < script.watched.len())?;
            }
        }
        "true" | "false" => {
            for text in value.split(',') {
                let (name, attribute) = text.split_once(':')?;
                let bit = script.attributes.iter().position(|known| known == attribute)?;
                let piece = setup.cells[cell(name)?.index()].as_mut()?;
                *piece = script.with_attribute(*piece, bit as u8, key == "true");
            }
        }
        _ => return None,
    }
    Some(())
}
