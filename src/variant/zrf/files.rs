//! Following the paths that a rule file gives, which were written for Windows.

use std::path::{Path, PathBuf};

/// The ordinary file that a written path names from a folder, in any letter case and with either
/// slash. A path from the root or a drive was true only for its author, so its last part is used.
pub fn find(folder: &Path, written: &str) -> Option<PathBuf> {
    let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
    let written = if is_absolute { last_part(written) } else { written };
    let mut parts = written.split(['/', '\\']).map(str::trim).filter(|part| !part.is_empty());
    parts.try_fold(folder.to_owned(), |folder, part| entry(&folder, part)).filter(|it| it.is_file())
}

pub fn last_part(written: &str) -> &str {
    written.rsplit(['/', '\\', ':']).next().unwrap_or(written)
}

pub fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let wanted = name.to_lowercase();
    let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let alike = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted);
    Some(folder.join(alike.min()?))
}
