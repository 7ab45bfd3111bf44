//! The games that reached a position.
