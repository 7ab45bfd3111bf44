//! The list of pieces, and the strip from which one of a piece's moves or auras is chosen.

use super::Tab;
use crate::design::{Draft, Place, Refusal, STOCK};
use crate::window::designer::bench::Bench;
use crate::window::designer::form::{Face, Outcome, Sheet};

pub fn show(sheet: &mut Sheet<'_>) {
    let (bench, chosen) = (sheet.bench, sheet.bench.chosen_piece());
    buttons(sheet, chosen.clone().map(|(_, piece)| piece));
    for (index, piece) in sheet.draft.pieces().into_iter().enumerate() {
        let face = Face::row(&piece)
            .with_picture(bench.picture_of(&piece))
            .with_note(match bench.tab.entries(sheet.draft, &piece).len() {
                _ if bench.tab == Tab::Pieces => sheet.draft.letter(&piece),
                count if count == 0 || bench.tab == Tab::Moves => String::new(),
                count => count.to_string(),
            })
            .on(chosen.as_ref().is_some_and(|(at, _)| *at == index))
            .faulty(bench.has_fault(&Place::piece(&piece)));
        let row = sheet.row(Sheet::ROW - 1).inset(0, -2);
        sheet.named_button(format!("piece:{piece}"), row, face, move |bench| {
            bench.view(|bench| bench.choose_piece(&piece))
        });
    }
}

fn buttons(sheet: &mut Sheet<'_>, chosen: Option<String>) {
    let row = sheet.row(Sheet::ROW);
    let (new, rest) = row.split_left((row.w - 8) * 3 / 10);
    let (copy, rest) = rest.split_left(4).1.split_left(new.w);
    let remove = rest.split_left(4).1;
    sheet
        .named_button("button:New piece".to_owned(), new, Face::plain("New"), |bench| {
            add(bench, Draft::add_piece)
        })
        .tip("Add a piece with no moves yet");
    let (has_piece, piece) = (chosen.is_some(), chosen.unwrap_or_default());
    let copied = piece.clone();
    sheet
        .button(copy, Face::plain("Copy"), move |bench| add(bench, |it| it.copy_piece(&copied)))
        .enabled(has_piece);
    sheet
        .button(remove, Face::plain("Remove"), move |bench| {
            bench.edit(|it| it.remove_piece(&piece))
        })
        .enabled(has_piece);
    let (row, names) = (sheet.row(Sheet::ROW), STOCK.map(|stock| stock.name.to_owned()).into());
    sheet.choice("Add a known piece", row, (names, None), |bench, index| {
        let added = bench.add(|draft| draft.add_stock_piece(STOCK[index]))?;
        bench.view(|bench| bench.choose_piece(&added))
    });
    sheet.row(2);
}

/// Adds a piece, and asks for its name.
fn add(bench: &mut Bench, add: impl FnOnce(&mut Draft) -> Result<String, Refusal>) -> Outcome {
    let added = bench.add(add)?;
    (bench.tab, bench.focus) = (Tab::Pieces, Some("field:Name".to_owned()));
    bench.view(|bench| bench.choose_piece(&added))
}

/// A chip for each of a piece's entries on this tab, and a button that removes the chosen one.
/// Gives the chosen one.
pub fn entry_strip(
    sheet: &mut Sheet<'_>,
    label: &str,
    piece: &str,
    title: impl Fn(&Draft, &Place) -> String,
) -> Option<Place> {
    let (bench, entries) = (sheet.bench, sheet.bench.tab.entries(sheet.draft, piece));
    let chosen = entries.get(bench.entry).or(entries.last())?.clone();
    let chip = |(index, entry): (usize, &Place)| {
        let face = Face::plain(&format!("{}. {}", index + 1, title(bench.draft(), entry)));
        (face.on(*entry == chosen).faulty(bench.has_fault(entry)), Some(index))
    };
    let remove = (Face::plain("Remove this one"), None);
    let chips = entries.iter().enumerate().map(chip).chain([remove]).collect();
    let removed = chosen.clone();
    sheet.chips(label, chips, move |bench, &index| match index {
        Some(index) => bench.view(|bench| bench.choose_entry(index)),
        None => bench.edit(|draft| draft.remove_entry(&removed)),
    });
    Some(chosen)
}

/// Adds a move, an aura or a promotion to a piece, and shows it on its tab.
pub fn add_entry(bench: &mut Bench, piece: &str, add: impl FnOnce(&mut Draft) -> Place) -> Outcome {
    let added = bench.add(|draft| Ok(add(draft)))?;
    bench.tab = Tab::of(&added);
    let entries = bench.tab.entries(bench.draft(), piece);
    bench.view(|bench| bench.choose_entry(entries.iter().position(|it| *it == added).unwrap_or(0)))
}
