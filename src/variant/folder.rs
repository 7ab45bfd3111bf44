//! The user's own games folder.
