//! The Table pane: the position on show as SQL has it, over the query that gives it.

use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetExt};

use super::sql;
use crate::store;
use crate::window::board::state::{BoardState, Standing};
use crate::window::geometry::Rect;
use crate::window::widgets::grid::Grid;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, Text};

pub struct TablePane {
    pub column: Flex,
    pub grid: Grid,
    source: Text,
}

impl TablePane {
    pub fn new() -> TablePane {
        let mut column = widgets::column();
        let grid = Grid::new("");
        let source = Text::within(&mut column, 16, "", Pen::muted(12));
        column.end();
        TablePane { column, grid, source }
    }

    pub fn show(&mut self, state: &BoardState) {
        let table = store::board_table(state.rules(), &state.moment().setup);
        let rows = table.rows.iter().map(|row| row.iter().map(String::as_str));
        self.grid.show(sql::sheet(table.columns.clone(), rows));
        self.source.set(&source(state));
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let source = &self.source.frame;
        let mut controls = self.grid.controls("table");
        controls.push((format!("source:{}", source.label()), widgets::area(source)));
        controls
    }
}

fn source(state: &BoardState) -> String {
    let (game, ply) = (&state.snapshot, state.plies_shown());
    match state.standing {
        Standing::Line => "This line is not stored, so no table has it".to_owned(),
        _ if ply > game.log.len() => "This move is undone, so no table has it".to_owned(),
        Standing::InPlay if !state.is_looking_back() => "SELECT * FROM board".to_owned(),
        _ => format!("SELECT * FROM past_board WHERE game_id = {} AND ply = {ply}", game.id),
    }
}
