//! The gallery keeps up with the games. `scripts/gallery` remakes it.

use std::path::Path;

use rankfile::internal::variant::{Listing, built_in};

const GALLERY: &str = include_str!("../../docs/gallery.md");

#[test]
fn every_built_in_game_is_in_the_gallery_with_its_picture_summary_and_credit() {
    let (docs, mut bytes) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"), 0);
    for Listing { name, about, .. } in built_in() {
        let picture = format!("images/games/{name}.png");
        let row = GALLERY.lines().find(|row| row.contains(&picture));
        let row = row.unwrap_or_else(|| panic!("{name} is missing"));
        for words in [&about.title, &about.summary, &about.credit] {
            assert!(row.contains(words), "{name} lacks: {words}");
        }
        bytes += docs.join(picture).metadata().unwrap().len();
    }
    assert_eq!(GALLERY.matches("images/games/").count(), built_in().len());
    assert!(bytes < 2_000_000, "{bytes}");
}
