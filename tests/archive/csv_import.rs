//! Importing CSV.
