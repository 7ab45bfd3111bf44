//! Verifying and backing up.
