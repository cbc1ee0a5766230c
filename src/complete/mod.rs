//! One completion of a preset.
