use itertools::Itertools;

use super::{Labels, Layout, Point, Rect, Role, View};
use crate::board::Cell;
use crate::variant::{self, Variant};

const AREA: Rect = Rect::new(10, 50, 560, 520);

fn laid_out(game: &str, flipped: bool) -> (Layout, impl Fn(&str) -> Cell) {
    let variant = Variant::load(game).unwrap();
    let layout = Layout::new(&variant.rules.board, AREA, flipped, Labels::Algebraic);
    (layout, move |name: &str| variant.rules.board.cell(name).unwrap())
}

#[test]
fn every_cell_of_every_game_fits_and_is_found_at_its_centre() {
    for listing in variant::built_in() {
        let variant = Variant::load(&listing.name).unwrap();
        let board = &variant.rules.board;
        for view in variant.rules.sides().map(|side| View::from_seat(&variant, side)) {
            let layout = Layout::seen(board, AREA, view, Labels::Shogi);
            assert_eq!(layout.extent().union(AREA), AREA, "{}", listing.name);
            for cell in board.cells() {
                let stand = layout.stand(cell);
                assert_eq!(layout.cell_at(stand.centre()), Some(cell), "{}", listing.name);
                assert!(stand.w == stand.h && stand.w >= 28, "{}: {stand:?}", listing.name);
            }
        }
    }
}

#[test]
fn flipping_turns_the_board_round() {
    let (upright, cell) = laid_out("chess", false);
    let (flipped, _) = laid_out("chess", true);
    assert_eq!(upright.bounds(cell("a1")).x, upright.extent().x);
    assert_eq!(upright.bounds(cell("a1")).bottom(), upright.extent().bottom());
    assert_eq!(upright.bounds(cell("b1")), flipped.bounds(cell("g8")));
}

#[test]
fn a_hole_takes_no_click_and_the_cursor_crosses_it() {
    let (layout, cell) = laid_out("rollerball", false);
    assert_eq!(layout.cell_at(layout.extent().centre()), None);
    assert_eq!(layout.next_cell(cell("d2"), (0, -1)), Some(cell("d6")));
    assert_eq!(layout.next_cell(cell("d1"), (0, 1)), None);
}

#[test]
fn the_corner_of_a_hexagons_box_belongs_to_its_neighbour() {
    let (layout, cell) = laid_out("glinski", false);
    let centre = layout.bounds(cell("f6"));
    assert_eq!(layout.cell_at(Point::new(centre.x + 2, centre.y + 2)), Some(cell("e6")));
    assert_eq!(layout.cell_at(Point::new(centre.x + 2, centre.centre().y)), Some(cell("f6")));
}

#[test]
fn six_axes_make_sixteen_titled_small_boards() {
    let (layout, _) = laid_out("chess-6d", false);
    let titles = layout.labels.iter().filter(|label| label.role == Role::Title);
    assert_eq!(titles.count(), 16);
}

#[test]
fn small_boards_are_folded_into_whole_rows_unless_a_gap_makes_them_far_larger() {
    let has_whole_rows = |game: &str, area: Rect| {
        let board = &Variant::load(game).unwrap().rules.board;
        let layout = Layout::new(board, area, false, Labels::Algebraic);
        let titles = layout.labels.iter().filter(|label| label.role == Role::Title);
        titles.counts_by(|title| title.area.y).values().all_equal()
    };
    assert!(has_whole_rows("chess-5d", AREA));
    assert!(has_whole_rows("rubik", Rect { w: 600, ..AREA }));
    assert!(!has_whole_rows("rubik", Rect { h: 600, ..AREA }));
}

#[test]
fn every_side_sees_its_own_pieces_nearest() {
    for game in ["chess", "four-crowns", "hex-wars"] {
        let variant = Variant::load(game).unwrap();
        for seat in variant.rules.sides() {
            let view = View::from_seat(&variant, seat);
            let layout = Layout::seen(&variant.rules.board, AREA, view, Labels::Algebraic);
            let lowest = variant.start.pieces().max_by_key(|&(cell, _)| layout.bounds(cell).y);
            assert_eq!(lowest.unwrap().1.side, seat, "{game}");
        }
    }
}
