//! A game file being designed: its edits, their undoing, and saving it. No window.
