//! Plain backtracking.
