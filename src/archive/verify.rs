//! Replaying every stored game, to name the rows that are broken.
