//! The tunables of completion. None changes a verdict or a count, but most change which completion
//! a seed gives.
//!
//! Work is counted in tests of one square, of a few nanoseconds each.

/// The work between two looks at the clock, and that of one member of a crew in a round.
pub(super) const SHIFT_WORK: u64 = 1 << 18;
/// The work of a node of the narrow search, for each plane of its position.
pub(super) const PLANE_WORK: u64 = 8;
/// The work of a node of the wide search, for each missing queen.
pub(super) const LINE_WORK: u64 = 16;

/// The squares whose cache misses are overlapped. A place in a block fits a byte.
pub(super) const BLOCK: usize = 256;
/// From this many missing queens, most are poured in.
pub(super) const POURED_MISSING: usize = 4096;
/// Pouring jumps to a random row after this many words. It skips a column after this many jumps,
/// and ends after this many skips.
pub(super) const POUR_STAY: u32 = 32;
pub(super) const POUR_JUMPS: u32 = 16;
pub(super) const POUR_SKIPS: usize = 64;
/// Scattering has stalled when fewer than one offer in this many is taken.
pub(super) const STALLED_SHARE: usize = 256;
/// The most free lines that repair tries a queen in, after each slide.
pub(super) const FITTING_TRIES: usize = 64;
/// Repair evicts queens for a line at one in this many of the times that it is stuck there.
pub(super) const EVICTION_ODDS: usize = 8;

/// This many queens in a straight line are taken for a pattern, if this many more are missing.
pub(super) const LINE_QUEENS: usize = 6;
pub(super) const PATTERN_MISSING: usize = 32;
/// The work that repair may spend on finishing a pattern, for each missing queen.
pub(super) const PATTERN_WORK: u64 = 256;

/// Up to this size and this many missing queens, a search ends before a table could be built.
pub(super) const TINY_SIZE: u32 = 1024;
pub(super) const TINY_MISSING: usize = 8;
/// The work of repair's first turn, for each missing queen.
pub(super) const FIRST_REPAIR_WORK: u64 = 64;
/// The work before a scout's first restart, for each missing queen. It then grows by half.
pub(super) const FIRST_SCOUT_WORK: u64 = 200;
/// The work after which a crew takes the lead from the scout.
pub(super) const SCOUTING_WORK: u64 = 1 << 18;
/// A crew does this many times the work of the scout beside it.
pub(super) const SCOUT_SHARE: u64 = 64;
/// The narrow search does this many times the work of repair. The wide one does as much.
pub(super) const REPAIR_SHARE: u64 = 256;
/// On a large board the matching test comes after one part in this many of a turn of repair.
pub(super) const EARLY_SHARE: u64 = 32;

/// The most members in a crew, and so the most threads on one preset.
pub(super) const CREW_PLACES: usize = 128;
/// Members keep a few bits for each column, so a crew has at most this many columns in all.
pub(super) const CREW_COLUMNS: usize = 1 << 28;
/// The most completions that are gathered to be put in order at once.
pub(super) const MOST_GATHERED: usize = 1 << 12;

/// The rounds of scaling that rank the squares of each line.
pub(super) const RANKING_ROUNDS: usize = 8;
/// The seed raises each square's rank by up to this fraction.
pub(super) const RANKING_NOISE: f32 = 0.25;
/// A prover's ease for a lane in which every move fails at once, and how fast it is approached.
pub(super) const FAILURE_EASE: f32 = 0.7;
pub(super) const LEARNING_RATE: f32 = 0.003;

/// A board is rich if exact search meets a completion at one node in this many.
pub(super) const RICH_NODES: u64 = 100;
