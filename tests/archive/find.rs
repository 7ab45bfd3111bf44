//! Finding games by position.
