//! Clicks on games from Zillions rule files.
