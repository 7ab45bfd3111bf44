//! Zillions rule files and saved games.

mod rules;
