//! Reading games back from the CSV log.
