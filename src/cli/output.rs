//! Options and printing for the commands that write boards.
