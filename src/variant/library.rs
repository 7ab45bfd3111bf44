//! Finding a game's text: among the built-in games, or in a file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use include_dir::{Dir, include_dir};

use super::faults::did_you_mean;

/// The largest game file that is read, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 20;

static BUILT_IN: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// A game file's text, and where it is from.
#[derive(Clone, Debug)]
pub struct GameText {
    /// A built-in game's name, or a file's stem.
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
}

impl GameText {
    /// What an error calls it.
    pub fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }

    /// Whether the two are one built-in game or one file, by whatever path.
    pub fn is_same_file(&self, other: &GameText) -> bool {
        match (&self.path, &other.path) {
            (Some(one), Some(other)) => one.canonicalize().ok() == other.canonicalize().ok(),
            (one, another) => one == another && self.text == other.text,
        }
    }
}

/// The name and text of each built-in game.
pub fn built_in_texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}

/// The built-in game of that name, or else the file at that path from `folder`.
pub fn find(name: &str, folder: &Path) -> Result<GameText, String> {
    if let Some((name, text)) = built_in_texts().find(|(known, _)| known.eq_ignore_ascii_case(name))
    {
        return Ok(GameText { name: name.to_owned(), path: None, text: text.to_owned() });
    }
    let path = folder.join(name);
    if !path.exists() {
        let with_ending = format!("{name}.toml");
        let file = folder.join(&with_ending).is_file().then_some(with_ending.as_str());
        let hint = did_you_mean(
            file.unwrap_or(name),
            built_in_texts().map(|(known, _)| known).chain(file),
        );
        return Err(format!("no built-in game and no file has this name{hint}"));
    }
    let mut bytes = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read the file: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(format!("a game file may have at most {MAX_FILE_SIZE} bytes"));
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(GameText { name, path: Some(path), text: decode(&bytes) })
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}
