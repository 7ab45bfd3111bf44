//! Nothing is lost when things go wrong.
