//! What a position that is being set up has besides its pieces: castling, en passant and its FEN.

use std::sync::Arc;

use itertools::Itertools;

use crate::design::Arrangement;
use crate::notation::{read_fen, write_fen};
use crate::rules::{Passant, Position, Setup};
use crate::tables::{Passage, Rules};
use crate::window::designer::form::{Face, FieldValue, Sheet};
use crate::window::designer::state::DesignerState;

/// What has been chosen by hand. The rest follows from where the pieces stand.
#[derive(Clone, Copy, Default)]
pub struct Rights {
    /// Bits of the rights to castle.
    granted: u64,
    refused: u64,
    passant: Option<Option<Passant>>,
}

impl Rights {
    pub fn apply(self, rules: &Rules, setup: &mut Setup) {
        let castling = (setup.state.castling | self.granted) & !self.refused;
        setup.state.castling = castling & setup.possible_castling(rules);
        let possible = passants(rules, setup);
        let passant = self.passant.unwrap_or(setup.state.passant);
        setup.state.passant = passant.filter(|it| possible.contains(it));
    }
}

/// The captures en passant that could be legal, had the last move been the right one.
fn passants(rules: &Rules, setup: &Setup) -> Vec<Passant> {
    let others = setup.pieces().filter(|(_, piece)| piece.side != setup.side_to_move());
    let all = others.flat_map(|(victim, piece)| {
        let passages = (0..).zip(rules.passages.get(victim.index()).into_iter().flatten());
        let is_open = move |passage: &Passage| {
            passage.side == piece.side
                && passage.passed.iter().all(|&it| setup.piece_at(it).is_none())
        };
        passages.filter(move |(_, it)| is_open(it)).map(move |(index, _)| Passant { victim, index })
    });
    let is_usable = |&passant: &Passant| {
        let mut setup = setup.clone();
        setup.state.passant = Some(passant);
        let read = read_fen(rules, &write_fen(rules, &setup)).ok();
        read.and_then(|it| Position::new(rules, &it).ok())
            .is_some_and(|it| it.state().passant == Some(passant))
    };
    all.filter(is_usable).collect()
}

pub fn show(sheet: &mut Sheet<'_>) {
    let (Some((game, _)), Some((setup, _))) = (&sheet.state.position, sheet.state.set_up()) else {
        return;
    };
    let rules = &game.rules;
    let castlings = setup.castlings(rules).unique_by(|it| it.2.right);
    let castlings = castlings.sorted_by_key(|it| (it.0, it.2.partner)).collect_vec();
    if !castlings.is_empty() {
        sheet.heading("May castle");
    }
    for (side, _, castling) in castlings {
        let (bit, side) = (1 << castling.right, &rules.side(side).name);
        let label = format!("{side}, towards {}", rules.board.name(castling.partner));
        let (is_on, row) = (setup.state.castling & bit != 0, sheet.row(Sheet::ROW - 8));
        sheet.named_button(
            format!("tick:{label}"),
            row,
            Face::tick(&label).on(is_on),
            move |state| {
                let Rights { granted, refused, .. } = &mut state.rights;
                (*granted, *refused) = if is_on {
                    (*granted, *refused | bit)
                } else {
                    (*granted | bit, *refused & !bit)
                };
                Ok(())
            },
        );
    }
    let passants = passants(rules, &setup);
    if !passants.is_empty() {
        sheet.heading("May be taken en passant");
    }
    for passant in passants {
        let name = setup.piece_at(passant.victim).map(|it| rules.kind(it.kind).name.to_lowercase());
        let label =
            format!("The {} on {}", name.unwrap_or_default(), rules.board.name(passant.victim));
        let (is_on, row) = (setup.state.passant == Some(passant), sheet.row(Sheet::ROW - 8));
        sheet.named_button(
            format!("tick:{label}"),
            row,
            Face::tick(&label).on(is_on),
            move |state| state.view(|it| it.rights.passant = Some((!is_on).then_some(passant))),
        );
    }
}

/// The position's FEN, in a field that takes another.
pub fn fen(sheet: &mut Sheet<'_>) {
    let (Some((game, _)), Some((setup, _))) = (&sheet.state.position, sheet.state.set_up()) else {
        return;
    };
    let (game, text) = (Arc::clone(game), write_fen(&game.rules, &setup));
    sheet.label_width = 40;
    let area = sheet.labelled("FEN");
    sheet.field(
        "FEN",
        area,
        FieldValue::line(&text, ""),
        move |state: &mut DesignerState, text| {
            let setup = read_fen(&game.rules, text).map_err(|error| error.to_string())?;
            let arrangement = Arrangement::of_setup(&game.rules, &setup);
            state.retype(|draft| draft.set_arrangement(&arrangement))?;
            (state.position, state.rights) = (Some((Arc::clone(&game), setup)), Rights::default());
            Ok(())
        },
    );
}
