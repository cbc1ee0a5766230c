//! Tests of complete.
