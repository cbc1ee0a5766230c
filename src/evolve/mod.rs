//! The genetic and memetic algorithms.
