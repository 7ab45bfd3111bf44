//! Pictures are judged at the size of a cell on a large board.

use itertools::Itertools;

use super::{bearings, figure, lettering, picture_svg, piece_svg, sets};
use crate::board::Side;
use crate::tables::Piece;
use crate::variant::pictures::{ALIASES, Pictures, figure_names, misspellings, outline};
use crate::variant::{self, Variant};
use crate::window::widgets::raster;

const SIZE: i32 = 48;

/// Two pictures are told apart if this many pixels are clearly different.
const ENOUGH_PIXELS: usize = 25;

fn pixels(svg: &str) -> Vec<u8> {
    raster::pixels(svg, SIZE as u32).unwrap().into_raw()
}

fn differing_pixels(one: &[u8], other: &[u8]) -> usize {
    let on_wood = |pixel: &[u8], channel: usize| {
        (i32::from(pixel[channel]) - 180) * i32::from(pixel[3]) / 255
    };
    let differ = |(a, b): &(&[u8], &[u8])| {
        (0..3).any(|channel| (on_wood(a, channel) - on_wood(b, channel)).abs() > 48)
    };
    one.chunks(4).zip(other.chunks(4)).filter(differ).count()
}

fn drawn(picture: &str, side: usize) -> Vec<u8> {
    pixels(&picture_svg(&Pictures::default(), picture, "X", Side::new(side)))
}

fn assert_all_differ(pictures: &[(String, Vec<u8>)], context: &str) {
    for (one, other) in
        (0..pictures.len()).flat_map(|i| (0..i).map(move |j| (&pictures[i], &pictures[j])))
    {
        let differing = differing_pixels(&one.1, &other.1);
        assert!(
            differing >= ENOUGH_PIXELS,
            "{context}: {} and {} differ in {differing} pixels",
            one.0,
            other.0
        );
    }
}

fn games() -> impl Iterator<Item = Variant> {
    let originals =
        variant::built_in().into_iter().filter(|listing| listing.about.version_of.is_none());
    originals.map(|listing| Variant::load(&listing.name).unwrap())
}

#[test]
fn every_piece_of_every_game_looks_unlike_the_others_in_every_set() {
    for game in games() {
        let rules = &game.rules;
        for set in sets(&game) {
            let pieces = rules
                .sides()
                .cartesian_product(rules.kinds())
                .map(|(side, kind)| Piece::new(rules.owner_of(side, kind), kind))
                .unique();
            let drawn = |piece| {
                (rules.piece_text(piece), pixels(&piece_svg(&game, piece, set.name, false)))
            };
            assert_all_differ(
                &pieces.map(drawn).collect_vec(),
                &format!("{} in {}", game.name, set.name),
            );
        }
    }
}

#[test]
fn no_built_in_piece_falls_back_on_its_letter_and_no_set_is_unknown() {
    for listing in variant::built_in() {
        let game = Variant::load(&listing.name).unwrap();
        assert_eq!(misspellings(&game), [""; 0], "{}", game.name);
        for kind in &game.rules.kinds {
            let picture =
                |letters| picture_svg(&game.pictures, &kind.picture, letters, Side::FIRST);
            assert!(picture("A") == picture("B"), "{}: no figure for {}", game.name, kind.picture);
        }
    }
}

#[test]
fn all_figures_differ_and_are_in_the_manual() {
    let manual = include_str!("../../../../docs/pictures.md");
    let figures =
        figure_names().into_iter().map(|name| (name.to_owned(), drawn(name, 1))).collect_vec();
    assert_all_differ(&figures, "figures");
    for name in figure_names().into_iter().chain(ALIASES.map(|(alias, _)| alias)) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    for (alias, figure) in ALIASES {
        assert!(!figure::drawing(figure, "staunton").is_empty(), "{alias}");
    }
}

#[test]
fn six_sides_have_six_colours() {
    assert_all_differ(
        &(0..6).map(|side| (side.to_string(), drawn("pawn", side))).collect_vec(),
        "sides",
    );
}

#[test]
fn a_games_own_picture_replaces_a_figure_and_shows_whose_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (photo, cut_out) = (folder.path().join("photo.jpg"), folder.path().join("cut-out.png"));
    image::RgbImage::from_pixel(90, 60, image::Rgb([200, 120, 0])).save(&photo).unwrap();
    let cross = |x, y| image::Rgba([0, 0, 0, if x / 20 == 1 || y / 20 == 1 { 255 } else { 0 }]);
    image::RgbaImage::from_fn(60, 60, cross).save(&cut_out).unwrap();
    let text =
        format!("format = 1\nextend = 'chess'\n[pictures]\nking = {photo:?}\nogre = {cut_out:?}");
    let own = Variant::from_text("mine", &text).unwrap().pictures;
    let pictures = ["king", "ogre", "rook/ogre"].into_iter().cartesian_product(0..6);
    let drawn = |(name, side)| {
        (format!("{name} {side}"), pixels(&picture_svg(&own, name, "X", Side::new(side))))
    };
    let pictures = pictures.map(drawn).collect_vec();
    assert_all_differ(&pictures, "own pictures");
    let middle = 4 * (SIZE * SIZE / 2 + SIZE / 2) as usize;
    assert!(pictures[0].1[middle].abs_diff(200) < 5 && pictures[0].1[middle + 2] < 5);
}

#[test]
fn each_way_of_composing_gives_another_picture() {
    let pictures = [
        "rook",
        "~rook",
        "rook+camel",
        "camel+rook",
        "rook/camel",
        "rook/#2",
        "promoted-rook",
        "#2",
        "#3",
    ];
    assert_all_differ(&pictures.map(|picture| (picture.to_owned(), drawn(picture, 0))), "composed");
}

#[test]
fn a_name_with_no_figure_is_drawn_as_the_kinds_letter() {
    assert_eq!(drawn("fire-demon", 0), drawn("#X", 0));
}

#[test]
fn any_text_draws_something() {
    let blank = vec![0; (4 * SIZE * SIZE) as usize];
    for text in [
        "",
        "+",
        "/",
        "~",
        "#",
        "#<&\"",
        "#\t",
        "象",
        "../king",
        ":",
        ":象",
        "king:\u{a0}",
        "promoted-",
        &"king+".repeat(999),
    ] {
        assert!(differing_pixels(&drawn(text, 0), &blank) > 300, "{text:?}");
    }
}

#[test]
fn a_turning_piece_points_the_ways_that_it_moves() {
    let game = Variant::load("rotary").unwrap();
    let rules = &game.rules;
    let degrees = |text| {
        let bearings = bearings::of(rules, rules.piece_by_text(text).unwrap());
        bearings.iter().map(|bearing| bearing.degrees().round() as i32).sorted().collect_vec()
    };
    assert_eq!(degrees("W Trident N"), [-135, 0, 135]);
    assert_eq!(degrees("B Axe E"), [45, 90, 135]);
    let seen = |text, flipped| {
        pixels(&piece_svg(&game, rules.piece_by_text(text).unwrap(), "staunton", flipped))
    };
    assert_eq!(differing_pixels(&seen("W Axe N", true), &seen("W Axe S", false)), 0);
}

#[test]
fn a_wedge_points_at_the_opponent_from_either_seat() {
    let game = Variant::load("shogi").unwrap();
    let pawn = game.rules.piece_by_text("W Pawn").unwrap().kind;
    for (side, flipped, points_up) in [
        (Side::FIRST, false, true),
        (Side::FIRST, true, false),
        (Side::SECOND, false, false),
        (Side::SECOND, true, true),
    ] {
        let pixels = pixels(&piece_svg(&game, Piece::new(side, pawn), "kanji", flipped));
        let (top, bottom) = pixels.split_at(pixels.len() / 2);
        let covered = |half: &[u8]| half.chunks(4).filter(|pixel| pixel[3] > 0).count();
        assert_eq!(covered(top) < covered(bottom), points_up);
    }
}

#[test]
fn each_piece_of_xiangqi_has_a_character_of_its_own_in_its_sides_colour() {
    let game = Variant::load("xiangqi").unwrap();
    let unknown = lettering::write("?", (0.0, 0.0), 1.0, 1.0, "");
    let (_, question_mark) = unknown.split_once(" d=").unwrap();
    let is_red = |pixel: &&[u8]| pixel[3] == 255 && pixel[0] > 150 && pixel[1] < 80;
    for (side, kind) in game.rules.sides().cartesian_product(game.rules.kinds()) {
        let drawn = |set, flipped| piece_svg(&game, Piece::new(side, kind), set, flipped);
        let character = drawn("hanzi", false);
        assert!(character != drawn("discs", false) && !character.contains(question_mark));
        assert!(character == drawn("hanzi", true));
        let red_pixels = pixels(&character).chunks(4).filter(is_red).count();
        assert_eq!(red_pixels > ENOUGH_PIXELS, side == Side::FIRST);
    }
}

/// Chess in red and blue, with this picture for its pawn, drawn for a side in a set.
fn pawn_as(picture: &str, set: &str, side: Side) -> String {
    let text = format!(
        "format = 2\nextend = 'chess'\nlook.colours = ['blue', 'red']\npieces.Pawn.picture = '{picture}'"
    );
    let game = Variant::from_text("mine", &text).unwrap();
    piece_svg(&game, Piece::new(side, game.rules.piece_by_text("W Pawn").unwrap().kind), set, false)
}

fn bears(svg: &str, text: &str) -> bool {
    text.chars().all(|character| svg.contains(outline(character).unwrap().1))
}

#[test]
fn a_picture_may_name_the_characters_that_it_bears() {
    for set in ["kanji", "hanzi", "janggi"] {
        assert!(bears(&pawn_as("rook/lance:香飛", set, Side::FIRST), "香飛"), "{set}");
        assert!(pawn_as("rook:猫", set, Side::FIRST) == pawn_as("rook", set, Side::FIRST), "{set}");
    }
    assert!(pawn_as("rook:香", "western", Side::FIRST) == pawn_as("rook", "western", Side::FIRST));
    assert!(bears(&pawn_as("promoted-hawk", "kanji", Side::FIRST), "鵰"));
}

#[test]
fn janggis_pieces_have_three_sizes_and_each_sides_characters() {
    let drawn = |picture, side| pawn_as(picture, "janggi", side);
    assert!(bears(&drawn("king", Side::FIRST), "楚") && bears(&drawn("king", Side::SECOND), "漢"));
    let area =
        |picture| pixels(&drawn(picture, Side::FIRST)).chunks(4).filter(|it| it[3] > 0).count();
    let [general, cannon, guard, soldier] = ["king", "cannon", "guard", "soldier"].map(area);
    assert!(general > cannon && cannon > guard && guard == soldier);
}

#[test]
fn the_duck_is_the_same_for_every_side() {
    assert!((1..6).all(|side| drawn("duck", side) == drawn("duck", 0)));
}
