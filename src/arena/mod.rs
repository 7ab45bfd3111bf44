//! Computer players against each other: playtests and matches.
