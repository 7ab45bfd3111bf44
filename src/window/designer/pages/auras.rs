//! A piece's auras: where each reaches, and what it does to whom.

use super::keys::{self, Offer};
use super::moves::SETTINGS_WIDTH;
use super::piece_list::{add_entry, entry_strip};
use super::{paths, portrait};
use crate::design::{AuraType, Place, PlacedFault, Targets};
use crate::window::designer::form::{Face, FieldValue, Sheet};

const STATS: [&str; 3] = ["damage", "healing", "armour"];

pub fn show(sheet: &mut Sheet<'_>, piece: &str) {
    sheet.label_width = 84;
    let chosen =
        entry_strip(sheet, "Its auras", piece, |_, aura| AuraType::of(aura).title().to_owned());
    let (name, types) =
        (piece.to_owned(), AuraType::ALL.map(|each| (Face::plain(each.title()), each)));
    sheet.chips("Add one", types.into(), move |state, &each| {
        add_entry(state, &name, |draft| draft.add_aura(&name, each))
    });
    sheet.space();
    let Some(aura) = chosen else {
        return sheet.note(
            "An aura acts on the pieces near its owner. It can add to their damage, healing or \
             armour, freeze them, burn them off the board, or lend them moves.",
        );
    };
    sheet.columns([
        (0, &|sheet| reach(sheet, piece, &aura)),
        (SETTINGS_WIDTH, &|sheet| {
            effect(sheet, &aura);
            sheet.faults_where(|it| it.place.is_within(&aura) && !is_of_reach(it));
        }),
        (0, &|sheet| {
            portrait::result(sheet, piece);
            portrait::in_words(sheet, piece, |it| &it.powers);
        }),
    ]);
    let stats: &[&str] = if AuraType::of(&aura) == AuraType::Stats { &STATS } else { &[] };
    let known = [&["radius", "whose"], stats].concat();
    keys::others(sheet, &aura, &known, Offer::List("Add a rule…"));
}

fn is_of_reach(fault: &PlacedFault) -> bool {
    fault.message.starts_with("cannot play")
}

fn reach(sheet: &mut Sheet<'_>, piece: &str, aura: &Place) {
    let draft = sheet.draft;
    sheet.heading("Click where it reaches");
    let (targets, clicked) = (draft.aura_targets(aura).unwrap_or_else(Targets::none), aura.clone());
    paths::targets(sheet, piece, targets, move |state, targets| {
        state.edit(|draft| draft.set_aura_targets(&clicked, targets))
    });
    sheet.label_width = 60;
    let (area, typed) = (sheet.labelled("XBetza"), aura.clone());
    let is_faulty = sheet.faults_where(|it| it.place.is_within(aura) && is_of_reach(it));
    let xbetza = draft.text(&aura.key("reach").key("xbetza")).unwrap_or_default();
    let entry = FieldValue::line(xbetza, "or type it: R").faulty(is_faulty);
    sheet.field("XBetza", area, entry, move |state, xbetza| {
        state.retype(|draft| draft.set_aura_xbetza(&typed, xbetza))
    });
    let (radius, stepped) = (draft.number(&aura.key("radius")).unwrap_or(0), aura.clone());
    sheet.number(("Radius", "steps"), (radius, 1..=9), move |draft, radius| {
        draft.set_aura_radius(&stepped, radius);
        Ok(())
    });
}

fn effect(sheet: &mut Sheet<'_>, aura: &Place) {
    let aura_type = AuraType::of(aura);
    sheet.heading("What it does");

    match aura_type {
        AuraType::Stats => {
            STATS.iter().for_each(|key| keys::field(sheet, &aura.key(key)));
            sheet.note("Auras add up, and leave their owner alone. A number below 0 weakens.");
        }
        AuraType::Freezes => sheet.note("A frozen piece cannot move, and gives no check."),
        AuraType::Burns => {
            return sheet.note(
                "When its owner moves, the enemies in reach are taken. So is an enemy that ends \
                 a move there.",
            );
        }
        AuraType::Lends => sheet.note("The pieces in reach gain the moves below."),
    }
    sheet.space();
    sheet.heading("To whom");
    keys::field_with(sheet, &aura.key("whose"), |term| {
        (term.label, term.usual) = (String::new(), Some(aura_type.usual_whose().into()));
    });
}
