//! Copying a database that may be in use.

use std::path::Path;

use super::Error;
use crate::replace::replace_file;
use crate::store::Store;

/// Writes the database, as it is at one moment, to a single file. That takes the place of an
/// earlier backup of the same database only once it is whole, and of nothing else at all.
pub fn backup(store: &Store, path: &Path) -> Result<(), Error> {
    let refused = |reason| Err(Error::NoBackup { path: path.to_owned(), reason });
    if store.occupies(path) {
        return refused("it is the database itself");
    }
    if Store::is_in_use(path) {
        return refused("a program has it open, or left it with its log unfinished");
    }
    if let Ok(old) = path.metadata().map(|old| (old.is_file(), old.len())) {
        match old {
            (false, _) => return refused("it is not a file"),
            (_, 0) => {}
            _ if !Store::is_database(path) => {
                return refused("it exists, and is not a rankfile database");
            }
            _ if !store.has_outgrown(path)? => {
                return refused(
                    "it is not an earlier backup of this database, so it may hold other games",
                );
            }
            _ => {}
        }
    }
    replace_file(path, |draft| Ok(store.copy_into(draft.path())?))
        .map_err(|error: Error| error.in_file(path))
}
