//! The list of games: its filters and its orders.
