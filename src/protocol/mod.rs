//! Talking to other chess programs, in the XBoard and UCI protocols.
