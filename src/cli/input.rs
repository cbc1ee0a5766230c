//! Options and sources for the commands that read boards.
