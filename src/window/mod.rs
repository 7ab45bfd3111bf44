//! The desktop window.

pub mod pictures;
