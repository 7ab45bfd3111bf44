//! Looking at a stored game without making it current.
