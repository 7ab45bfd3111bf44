//! The code is laid out as the architecture page says.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::page::{Page, ROOT};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            Some(path).into_iter().filter(|it| it.extension() == Some("rs".as_ref())).collect()
        }
    }
}

/// The modules that a source file names after a path such as `crate::`, alone or in braces.
fn imports<'a>(text: &'a str, path: &str) -> Vec<&'a str> {
    let paths = text.split(path).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric()).next()).collect()
}

/// Holds the modules in a folder, which are reached by a path, against the table with this heading.
fn check_layers(folder: &str, path: &str, heading: &str) {
    let page = Page::read("docs/architecture.md").text;
    let rows = page.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
    let modules = rows.map_while(|row| row.split('`').nth(1)).collect_vec();
    let src = Path::new(ROOT).join(folder);
    for file in sources(src.clone()) {
        let top = file.strip_prefix(&src).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        // A module's tests may load a game to try it on.
        if ["api", "lib", "main", "mod"].contains(&module) || file.ends_with("tests.rs") {
            continue;
        }
        let row = modules.iter().position(|&it| it == module).expect(module);
        let text = fs::read_to_string(&file).unwrap();
        let upward = imports(&text, path).into_iter().find(|it| modules[..row].contains(it));
        assert_eq!(upward, None, "in {}", file.display());
    }
}

#[test]
fn a_module_imports_only_those_below_it() {
    check_layers("src", "crate::", "| Module |");
    check_layers("src/window", "crate::window::", "| In `window` |");
}

#[test]
fn the_click_is_followed_through_files_that_are_there() {
    let page = Page::read("docs/architecture.md").text;
    let files = page.split('`').filter(|word| word.contains('/') && word.ends_with(".rs"));
    let is_there = |file: &&str| Path::new(ROOT).join("src").join(file).exists();
    let (there, gone): (Vec<_>, Vec<_>) = files.partition(is_there);
    assert!(!there.is_empty() && gone.is_empty(), "{gone:?}");
}
