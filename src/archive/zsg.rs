//! Zillions saved games.
