//! Copying a database that may be in use.
