//! A desktop board for chess and its variants in which everything is a table.
