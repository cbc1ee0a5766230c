//! Tests of count.
