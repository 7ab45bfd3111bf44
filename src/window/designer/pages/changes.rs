//! A piece's promotions and transforms.

use super::keys::{self, Offer};
use super::piece_list::{add_entry, entry_strip};
use super::portrait;
use crate::design::{Draft, Place};
use crate::window::designer::form::{Face, Sheet};

fn is_transform(change: &Place) -> bool {
    change.last_key() == "transforms"
}

pub fn show(sheet: &mut Sheet<'_>, piece: &str) {
    sheet.label_width = 84;
    let title = |_: &Draft, change: &Place| {
        if is_transform(change) { "Transform" } else { "Promotion" }.to_owned()
    };
    let chosen = entry_strip(sheet, "It has", piece, title);
    let (name, kinds) = (piece.to_owned(), [("Promotion", false), ("Transform", true)]);
    let kinds = kinds.map(|(title, transforms)| (Face::plain(title), transforms));
    sheet.chips("Add one", kinds.into(), move |state, &transforms| {
        add_entry(state, &name, |it| {
            if transforms { it.add_transform(&name) } else { it.add_promotion(&name) }
        })
    });
    sheet.note(
        "A promotion comes with a move into a zone. A transform is offered after any move, a shot \
         or a heal too, where the piece then stands. Either way the piece keeps its wounds.",
    );
    let Some(change) = chosen else { return };
    sheet.space();
    keys::field(sheet, &change.key("to"));
    keys::field_with(sheet, &change.key("zone"), |term| {
        if is_transform(&change) {
            term.usual = Some("all".into());
        }
    });
    keys::others(sheet, &change, &["to", "zone"], Offer::List("Add a rule…"));
    sheet.faults(&change);
    sheet.space();
    sheet.heading("The result");
    portrait::in_words(sheet, piece, |it| &it.changes);
}
