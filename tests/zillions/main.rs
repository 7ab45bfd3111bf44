//! Zillions rule files and saved games.
