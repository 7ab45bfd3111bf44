//! Labelled fields, steppers, tick boxes and rows of small buttons.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::sheet::ROW;
use super::{Control, Face, FieldStyle, Handler, Look, Outcome, Sheet, Touch};
use crate::design::Draft;
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::Pen;

const STEP_BUTTON: i32 = 26;
const NUMBER_WIDTH: i32 = 50;

/// What a field holds.
pub struct FieldValue<'a> {
    pub text: &'a str,
    /// Shown while it is empty.
    pub hint: &'a str,
    pub style: FieldStyle,
    pub is_faulty: bool,
}

impl<'a> FieldValue<'a> {
    pub fn line(text: &'a str, hint: &'a str) -> FieldValue<'a> {
        FieldValue { text, hint, style: FieldStyle::Line, is_faulty: false }
    }

    pub fn faulty(self, is_faulty: bool) -> FieldValue<'a> {
        FieldValue { is_faulty, ..self }
    }
}

fn read_number(text: &str, range: &RangeInclusive<i64>) -> Result<i64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
}

fn on_typing(act: impl Fn(&mut DesignerState, &str) -> Outcome + 'static) -> Handler {
    Rc::new(move |state, touch| match touch {
        Touch::Typed(text) => act(state, &text),
        _ => Ok(()),
    })
}

impl Sheet<'_> {
    pub fn field(
        &mut self,
        label: &str,
        area: Rect,
        entry: FieldValue<'_>,
        act: impl Fn(&mut DesignerState, &str) -> Outcome + 'static,
    ) -> &mut Control {
        let FieldValue { text, hint, style, is_faulty } = entry;
        let look = Look::Field { text: text.to_owned(), hint: hint.to_owned(), style, is_faulty };
        self.add(format!("field:{label}"), area, look, on_typing(act))
    }

    /// A text of many lines, perhaps with one of them to select.
    pub fn editor(
        &mut self,
        label: &str,
        area: Rect,
        (text, line): (&str, Option<usize>),
        act: impl Fn(&mut DesignerState, &str) -> Outcome + 'static,
    ) {
        let look = Look::Editor { text: text.to_owned(), line };
        self.add(format!("editor:{label}"), area, look, on_typing(act));
    }

    /// A bare field for a whole number.
    pub fn number_field(
        &mut self,
        label: &str,
        area: Rect,
        (value, range): (i64, RangeInclusive<i64>),
        act: impl Fn(&mut DesignerState, i64) -> Outcome + 'static,
    ) -> &mut Control {
        // A 0 that cannot be typed stands for no number at all.
        let text =
            if value == 0 && !range.contains(&0) { String::new() } else { value.to_string() };
        let entry = FieldValue { style: FieldStyle::Number, ..FieldValue::line(&text, "") };
        self.field(label, area, entry, move |state, text| act(state, read_number(text, &range)?))
    }

    /// A whole number that is typed or stepped. Gives what is left of its row.
    pub fn stepper(
        &mut self,
        label: &str,
        (value, range): (i64, RangeInclusive<i64>),
        act: impl Fn(&mut DesignerState, i64) -> Outcome + 'static,
    ) -> Rect {
        let act = Rc::new(act);
        let (field, mut rest) = self.labelled(label).split_left(NUMBER_WIDTH);
        let typed = Rc::clone(&act);
        self.number_field(label, field, (value, range.clone()), move |state, to| typed(state, to));
        for (name, sign, step) in [("less", "−", -1), ("more", "+", 1)] {
            let (act, area) = (Rc::clone(&act), Rect { x: rest.x + 3, w: STEP_BUTTON, ..rest });
            let to = value.saturating_add(step).clamp(*range.start(), *range.end());
            self.named_button(format!("{name}:{label}"), area, Face::plain(sign), move |state| {
                act(state, to)
            })
            .enabled(to != value);
            rest = rest.split_left(STEP_BUTTON + 3).1;
        }
        rest.split_left(8).1
    }

    /// A number in the design, with a few words after it.
    pub fn number(
        &mut self,
        (label, after): (&str, &str),
        number: (i64, RangeInclusive<i64>),
        edit: impl Fn(&mut Draft, i64) -> Outcome + 'static,
    ) {
        let rest =
            self.stepper(label, number, move |state, to| state.try_retype(|it| edit(it, to)));
        self.write(after, Pen::muted(TEXT_SIZE - 1), rest);
    }

    /// A tick box on a row of its own.
    pub fn tick(
        &mut self,
        label: &str,
        is_on: bool,
        edit: impl Fn(&mut Draft, bool) + 'static,
    ) -> &mut Control {
        let row = self.row(ROW - 6);
        let face = Face::tick(label).on(is_on);
        let area = Rect { w: face.width().min(row.w), ..row };
        self.named_button(format!("tick:{label}"), area, face, move |state| {
            state.edit(|draft| edit(draft, !is_on))
        })
    }

    /// One of a column of round buttons.
    pub fn radio(
        &mut self,
        label: &str,
        is_on: bool,
        act: impl Fn(&mut DesignerState) -> Outcome + 'static,
    ) -> &mut Control {
        let row = self.row(ROW - 8);
        let face = Face::radio(label).on(is_on);
        self.named_button(
            format!("radio:{label}"),
            Rect { w: face.width().min(row.w), ..row },
            face,
            act,
        )
    }

    /// Small buttons side by side, each for a value. They are named `label:face`.
    pub fn chips<T: 'static>(
        &mut self,
        label: &str,
        chips: Vec<(Face, T)>,
        act: impl Fn(&mut DesignerState, &T) -> Outcome + 'static,
    ) {
        let shown = label.strip_prefix('#').map_or(label, |_| "");
        let (areas, act) =
            (self.flow(shown, ROW, chips.iter().map(|(it, _)| it.width())), Rc::new(act));
        for ((face, value), area) in chips.into_iter().zip(areas) {
            let (name, act) = (
                format!("{}:{}", label.trim_start_matches(['#', ' ']), face.label),
                Rc::clone(&act),
            );
            self.named_button(name, area, face, move |state| act(state, &value));
        }
    }
}
