//! An answer as a chart: a column of numbers, by any other column.

use std::sync::Arc;

use fltk::group::Flex;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, MenuExt, WidgetExt};
use itertools::Itertools;

use super::Action;
use super::answer::Answer;
use super::columns::number;
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::widgets::chart::{self, Bar, Plot, Span};
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, TEXT_SIZE, Text};

const MOST_BARS: usize = 200;
const BAR_HEIGHT: i32 = 22;

/// How far across a click finds a point.
const TARGET: i32 = 11;

const NOTHING_TO_DRAW: &str = "A chart needs two columns: numbers, and the numbers or names to \
                               draw them by. Try SELECT piece, count(*) FROM move_log GROUP BY 1";

pub struct ChartView {
    pub page: LinkedPage,
    /// The lists that choose the columns. The pane gives them a place.
    pub axes: Flex,
    up: Choice,
    across: Choice,
    answer: Arc<Answer>,
}

/// The lists that choose what is drawn, and by what.
pub fn axes(post: &Post) -> (Flex, [Choice; 2]) {
    let mut row = widgets::row();
    row.set_pad(4);
    let list = || {
        let mut list = widgets::choice::<&str>([]);
        list.set_callback(post.callback(Action::Redraw));
        list
    };
    let up = list();
    Text::within(&mut row, 17, "by", Pen::muted(12));
    let across = list();
    row.end();
    (row, [up, across])
}

impl ChartView {
    pub fn new(page: LinkedPage, (axes, [up, across]): (Flex, [Choice; 2])) -> ChartView {
        let mut view = ChartView { page, axes, up, across, answer: Arc::default() };
        view.draw();
        view
    }

    /// An answer with the same columns as the last is drawn in the same way.
    pub fn take(&mut self, answer: &Arc<Answer>) {
        let old = std::mem::replace(&mut self.answer, Arc::clone(answer));
        if (&old.columns, &old.kinds.numbers) != (&answer.columns, &answer.kinds.numbers) {
            // FLTK would make one item of two with the same title.
            let title = |at: usize| match &answer.columns[at] {
                name if answer.columns[..at].contains(name) => format!("{name} ({})", at + 1),
                name => name.clone(),
            };
            widgets::set_items(&mut self.up, answer.kinds.numbers.iter().copied().map(title));
            widgets::set_items(&mut self.across, (0..answer.columns.len()).map(title));
            if let Some((up, across)) = usual_axes(answer) {
                self.up.set_value(up as i32);
                self.across.set_value(across as i32);
            }
        }
        self.draw();
    }

    pub fn has_chart(&self) -> bool {
        usual_axes(&self.answer).is_some()
    }

    pub fn draw(&mut self) {
        match self.columns() {
            None => self.page.say(NOTHING_TO_DRAW.to_owned()),
            Some(columns) => {
                let answer = Arc::clone(&self.answer);
                let set_out = if answer.kinds.numbers.contains(&columns[0]) { plot } else { bars };
                self.page.show(move |draft| set_out(draft, &answer, columns));
            }
        }
        self.page.page.reveal(0, 0);
        self.axes.redraw();
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let list = |name: &str, list: &Choice| {
            (format!("{name}:{}", list.choice().unwrap_or_default()), widgets::area(list))
        };
        let mut controls = self.page.controls("chart");
        controls.extend([list("up", &self.up), list("across", &self.across)]);
        controls
    }

    /// The column that goes across, and the one that goes up.
    fn columns(&self) -> Option<[usize; 2]> {
        let chosen = |list: &Choice| usize::try_from(list.value()).ok();
        let across = chosen(&self.across).filter(|&at| at < self.answer.columns.len())?;
        Some([across, *self.answer.kinds.numbers.get(chosen(&self.up)?)?])
            .filter(|_| self.has_chart())
    }
}

/// A place among the numbers, and the column to draw that by: the first that is not the game's.
fn usual_axes(answer: &Answer) -> Option<(usize, usize)> {
    let (kinds, columns) = (&answer.kinds, 0..answer.columns.len());
    let first = columns.clone().find(|&at| !kinds.is_game(at))?;
    let up = *kinds.measures.iter().find(|&&at| at > first).or(kinds.numbers.last())?;
    let across = columns.filter(|&at| at != up).min_by_key(|&at| kinds.is_game(at))?;
    Some((kinds.numbers.iter().position(|&at| at == up)?, across))
}

/// A dot for each row. They are joined if each lies further along than the last.
fn plot(draft: &mut Draft, answer: &Answer, [across, up]: [usize; 2]) {
    let rows = answer.rows.iter().enumerate();
    let points = rows.filter_map(|(at, row)| Some((at, number(&row[across])?, number(&row[up])?)));
    let points = points.collect_vec();
    let spans = Span::of(points.iter().map(|it| it.1)).zip(Span::of(points.iter().map(|it| it.2)));
    let Some((across, up)) = spans else {
        return draft.write("No row has both numbers.", Pen::muted(TEXT_SIZE));
    };
    let area = draft.row(draft.room);
    let plot = Plot::with_axes(area, across, up);
    let steps = points.iter().tuple_windows().map(|(from, to)| from.1.total_cmp(&to.1));
    let is_curve = steps.dedup().exactly_one().is_ok_and(|step| step.is_ne());
    let kind = if is_curve { "curve" } else { "dot" };
    for &(row, x, y) in &points {
        let name = format!("{kind} {}, {}", chart::figure(x), chart::figure(y));
        draft.link(name, Rect::around(plot.point(x, y), TARGET, TARGET), Action::Pick(row));
    }
    draft.flow.put(area, move |place| {
        let plot = Plot { area: plot.area.moved(place.x - area.x, place.y - area.y), ..plot };
        let dots = points.iter().map(|&(_, x, y)| plot.point(x, y)).collect_vec();
        plot.draw_axes();
        if is_curve {
            chart::draw_curve(&dots, palette().accent);
        }
        if !is_curve || dots.len() as i32 * 8 <= plot.area.w {
            let size = if dots.len() > 200 { 3 } else { 6 };
            dots.iter().for_each(|&dot| chart::draw_dot(dot, size, palette().accent));
        }
    });
}

/// A bar for each of the first rows.
fn bars(draft: &mut Draft, answer: &Answer, [across, up]: [usize; 2]) {
    let (mut bars, column) = (Vec::new(), draft.column);
    for (at, row) in answer.rows.iter().enumerate().take(MOST_BARS) {
        let (label, length) = (row[across].text().to_owned(), number(&row[up]));
        let (figures, place) =
            (length.map(chart::figure).unwrap_or_default(), draft.row(BAR_HEIGHT));
        draft.link(format!("bar {label}, {figures}"), place, Action::Pick(at));
        bars.push(Bar { label, length: length.unwrap_or(0.0), figures, colour: palette().accent });
    }
    chart::bars(&mut draft.flow, bars, BAR_HEIGHT, column);
    if answer.rows.len() > MOST_BARS {
        draft.write(&format!("These are the first {MOST_BARS} rows."), Pen::muted(12));
    }
}
