//! What is round every page: the title with its buttons, the tabs, and the line that says how
//! the design stands.

use fltk::enums::Align;

use super::{TABS, Tab, text};
use crate::window::designer::Action;
use crate::window::designer::form::{Control, Face, Sheet};
use crate::window::designer::state::{DesignerState, Leaving, Request, Stage, Wanted};
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{CONTROL_HEIGHT, GAP, TEXT_SIZE};

pub const FOOT_HEIGHT: i32 = 36;
const TAB_HEIGHT: i32 = 32;

pub fn head_height(state: &DesignerState) -> i32 {
    let has_tabs = state.stage == Stage::Editing && state.is_design();
    CONTROL_HEIGHT + if has_tabs { 5 + TAB_HEIGHT } else { 0 }
}

pub fn head(sheet: &mut Sheet<'_>) {
    let (state, mut row) = (sheet.state, sheet.row(CONTROL_HEIGHT));
    let title = match (&state.stage, &state.position) {
        (Stage::Asking(_), _) => String::new(),
        (Stage::Choosing, _) => {
            let [cancel] = from_right(&mut row, [Face::plain("Cancel")]);
            action(sheet, cancel, Action::Escape);
            "Design a game".to_owned()
        }
        (Stage::Editing, Some(_)) => {
            position_buttons(sheet, &mut row);
            "Set up a position".to_owned()
        }
        (Stage::Editing, None) => {
            design_buttons(sheet, &mut row);
            tabs(sheet);
            sheet.draft.title().to_owned()
        }
    };
    sheet.write(&title, Pen::bold(19), row);
}

/// Takes the places of some buttons from the right of a row.
fn from_right<const N: usize>(row: &mut Rect, faces: [Face; N]) -> [(Rect, Face); N] {
    let width = |face: &Face| face.width().max(72);
    let mut rest;
    (*row, rest) = row.split_left(row.w - faces.iter().map(|it| width(it) + GAP).sum::<i32>());
    faces.map(|face| {
        let area;
        (area, rest) = rest.split_left(GAP).1.split_left(width(&face));
        (area, face)
    })
}

fn action<'a>(
    sheet: &'a mut Sheet<'_>,
    (area, face): (Rect, Face),
    action: Action,
) -> &'a mut Control {
    sheet.button(area, face, move |state| state.view(|it| it.act(action)))
}

fn undo_buttons(sheet: &mut Sheet<'_>, row: &mut Rect) {
    let design = &sheet.state.design;
    row.w -= GAP;
    let [undo, redo] = from_right(row, ["Undo", "Redo"].map(Face::plain));
    action(sheet, undo, Action::Undo).enabled(design.can_undo());
    action(sheet, redo, Action::Redo).enabled(design.can_redo());
}

fn design_buttons(sheet: &mut Sheet<'_>, row: &mut Rect) {
    let faces =
        [Face::plain("Save"), Face::plain("Train…"), Face::main("Try it"), Face::plain("Close")];
    let [save, train, try_it, close] = from_right(row, faces);
    row.w -= GAP;
    let [text] = from_right(row, [Face::plain("Text").on(sheet.state.shows_text())]);
    undo_buttons(sheet, row);
    action(sheet, text, Action::ToggleText).tip("Edit the game file beside the forms (Ctrl+T)");
    action(sheet, save, Action::Save).tip("Keep it in your games folder (Ctrl+S)");
    action(sheet, train, Action::Train).tip("Have the computer learn the game as it is now");
    action(sheet, try_it, Action::TryIt).tip("Play the game as it is now (F5)");
    action(sheet, close, Action::Close);
}

fn position_buttons(sheet: &mut Sheet<'_>, row: &mut Rect) {
    let [(area, play), cancel] =
        from_right(row, [Face::main("Play from here"), Face::plain("Cancel")]);
    let is_playable = sheet.state.set_up().is_some_and(|(_, problems)| problems.is_empty());
    undo_buttons(sheet, row);
    sheet.button(area, play, |state| state.view(use_position)).enabled(is_playable);
    action(sheet, cancel, Action::Close);
}

fn use_position(state: &mut DesignerState) {
    let set_up = state.set_up().zip(state.position.take());
    let request = set_up.map(|((setup, _), (game, _))| Request::SetUp(game, setup));
    *state = DesignerState { request, ..DesignerState::new() };
}

fn tabs(sheet: &mut Sheet<'_>) {
    let (state, row) = (sheet.state, sheet.row(TAB_HEIGHT));
    let width_of =
        |tabs: &[(Tab, &str)]| tabs.iter().map(|(_, title)| Face::tab(title).width()).sum::<i32>();
    let spare = row.w - width_of(&TABS);
    let edge =
        |index: usize| row.x + width_of(&TABS[..index]) + spare * index as i32 / TABS.len() as i32;
    for (index, (tab, title)) in TABS.into_iter().enumerate() {
        let is_faulty = state.faults().any(|fault| Tab::of(&fault.place) == tab);
        let face = Face::tab(title).on(state.tab == tab).faulty(is_faulty);
        let area = Rect { x: edge(index), w: edge(index + 1) - edge(index), ..row };
        sheet.named_button(format!("tab:{title}"), area, face, move |state| {
            state.view(|state| state.show_tab(tab))
        });
    }
}

pub fn foot(sheet: &mut Sheet<'_>) {
    let (state, row) = (sheet.state, sheet.row(FOOT_HEIGHT));
    sheet.draw(row, |row| paint::fill(row.split_top(1).0, palette().line));
    let is_design = state.stage == Stage::Editing && state.is_design();
    let (words, corner) = row.split_top(3).1.split_left(row.w - if is_design { 130 } else { 0 });
    if is_design {
        let kept = match (state.design.is_unsaved(), state.design.path()) {
            (true, _) => "Unsaved changes",
            (false, Some(_)) => "Saved",
            (false, None) => "",
        };
        sheet.mark(format!("kept:{kept}"), corner);
        sheet.draw(corner, move |area| Pen::muted(TEXT_SIZE - 1).write(kept, area, Align::Right));
    }
    let status = match (&state.news, to_mend(state)) {
        (Some(news), _) => news.clone(),
        _ if state.stage != Stage::Editing => Ok(String::new()),
        (None, Some(first)) => return fault_link(sheet, words, &first),
        (None, None) => standing(state),
    };
    let (colour, text) = match status {
        Ok(text) => (palette().muted, text),
        Err(text) => (palette().danger, text),
    };
    sheet.mark(format!("status:{text}"), words);
    let pen = Pen::plain(TEXT_SIZE).coloured(colour);
    sheet.draw(words, move |area| pen.write_wrapped(&text, area, Align::Left));
}

/// Where the first fault is, and what it is.
fn to_mend(state: &DesignerState) -> Option<String> {
    let Some(first) = state.faults().next() else {
        let fault = text::with_line(state.checked.lines.first()?);
        return Some(format!("To mend in the text. {fault}"));
    };
    let (tab, message) = (Tab::of(&first.place).title(), &first.message);
    Some(match state.faults().count() {
        1 => format!("To mend under {tab}: {message}"),
        count => format!("{count} things to mend, first under {tab}: {message}"),
    })
}

fn fault_link(sheet: &mut Sheet<'_>, area: Rect, text: &str) {
    sheet.mark(format!("status:{text}"), area);
    let go = |state: &mut DesignerState| state.view(DesignerState::go_to_fault);
    sheet
        .named_button("link:fault".to_owned(), area, Face::link(text), go)
        .tip("Click to go there");
}

/// What there is to say of a design or a position that has no fault in its file.
fn standing(state: &DesignerState) -> Result<String, String> {
    if let Some((_, problems)) = state.set_up() {
        return match problems.is_empty() {
            true => Ok("This position can be played.".to_owned()),
            false => Err(format!("This cannot be played yet: {}.", problems.join("; "))),
        };
    }
    match state.checked.sketch.as_ref().and_then(|game| game.warnings.first()) {
        Some(warning) => Ok(format!("Ready to play, though {warning}.")),
        None => Ok("Ready to play.".to_owned()),
    }
}

/// Asks what is to become of unsaved work.
pub fn question(sheet: &mut Sheet<'_>, leaving: &Leaving) {
    let room = sheet.room();
    let card = Rect::around(room.centre().moved(0, -room.h / 6), 460, 136);
    sheet.draw(card, |card| paint::card(card, palette().paper, palette().muted));
    let (title, rest) = card.inset(20, 16).split_top(28);
    let (words, mut row) = rest.split_top(rest.h - CONTROL_HEIGHT);
    let is_design = sheet.state.is_design();
    let (question, loss) = match is_design {
        true => {
            (format!("Save “{}”?", sheet.draft.title()), "Otherwise your changes to it are lost.")
        }
        false => ("Discard this position?".to_owned(), "The game has not taken it up yet."),
    };
    sheet.mark(format!("question:{question}"), title);
    sheet.write(&question, Pen::bold(16), title);
    sheet.write(loss, Pen::plain(TEXT_SIZE), words.split_top(26).0);
    let (face, discarded) = (Face::plain("Discard"), leaving.clone());
    let area = Rect { w: face.width().max(72), ..row };
    sheet.button(area, face, move |state| state.view(|it| it.leave_now(discarded.clone())));
    let save = is_design.then(|| from_right(&mut row, [Face::main("Save")]));
    let [keep] = from_right(&mut row, [Face::plain("Keep editing")]);
    action(sheet, keep, Action::Escape);
    if let Some([(area, face)]) = save {
        let leaving = leaving.clone();
        sheet.button(area, face, move |state| {
            if state.save(false) {
                state.leave_now(leaving.clone());
            }
            Ok(())
        });
    }
}

/// Has the application ask for a file.
pub fn choose_file(state: &mut DesignerState, wanted: Wanted) -> Result<(), String> {
    state.view(|state| state.request = Some(Request::ChooseFile(wanted)))
}
