//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use tempfile::NamedTempFile;

/// Has `write` fill a new file beside `path`, which takes its place only once it is safely on disk.
pub fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A pipe or a device has no contents to protect, and must not be swapped for a file.
        return write(&mut File::options().write(true).open(path)?);
    }
    replace_file(path, |draft| write(draft.as_file_mut()))
}

/// As [`replace`], for a writer that needs the new file's name.
pub fn replace_file<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut NamedTempFile) -> Result<T, E>,
) -> Result<T, E> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    // Replace what a link points to, not the link.
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let mut draft = draft_beside(&path)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let written = write(&mut draft)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(io::Error::from)?;
    Ok(written)
}

/// Writes a new file, and fails if `path` is taken.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    Ok(())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new().prefix(".rankfile").make_in(folder, |path| File::create_new(path))
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use super::replace;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.csv");
        fs::write(&path, "good").unwrap();
        let failed: io::Result<()> = replace(&path, |out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "good");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
