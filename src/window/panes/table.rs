//! The Table pane: the position on show as SQL has it, over the query that gives it.

use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetExt};

use super::sql;
use crate::notation::piece_symbol;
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
        let (rules, setup) = (state.rules(), &state.moment().setup);
        let mut sheet = sql::sheet(table.columns.clone(), rows);
        let mut brief = sheet.rows.clone();
        for cell in rules.board.cells() {
            let (file, rank) = rules.board.place(cell);
            let symbol = setup.piece_at(cell).map(|piece| piece_symbol(rules, piece));
            brief[rules.board.ranks() - 1 - rank][1 + file].text = symbol.unwrap_or("·".to_owned());
        }
        sheet.brief_rows = brief;
        self.grid.show(sheet);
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
        Standing::Practice => "What is played in practice is in no table".to_owned(),
        _ if state.is_on_side_line() => {
            format!("SELECT * FROM move_comment WHERE game_id = {} AND kind = 'side line'", game.id)
        }
        _ if ply > game.log.len() => "This move is undone, so no table has it".to_owned(),
        Standing::InPlay if !state.is_looking_back() => "SELECT * FROM board".to_owned(),
        _ => format!("SELECT * FROM past_board WHERE game_id = {} AND ply = {ply}", game.id),
    }
}
