//! The limits of reading and writing. Nothing is written that would be too large to read back.

/// The widest grid.
pub(super) const MAX_GRID_SIZE: u32 = 2_000;

/// The most squares written as chess squares, a FEN or a JSON object, which must fit `MAX_TEXT`.
pub(super) const MAX_SPELLED: u32 = 1_000_000;

/// The most bytes of one plain list of rows: enough for the largest board, with `, ` between rows.
pub(super) const MAX_LIST: usize = 2_500_000_000;

/// The most bytes of one line or list in compressed input, where they cost the sender nothing.
pub(super) const MAX_COMPRESSED_LINE: usize = 100_000_000;

/// The most bytes of any other line, value or object, and of all the text between two boards.
pub(super) const MAX_TEXT: usize = 32_000_000;

/// The most lines, brackets and statements between two boards.
pub(super) const MAX_IDLE_STEPS: u32 = 1_000_000;

/// The most lines of words between two boards. Each takes as long as several other steps.
pub(super) const MAX_IDLE_REMARKS: u32 = 100_000;

/// The deepest nesting of brackets.
pub(super) const MAX_DEPTH: usize = 32;

/// The deepest nesting of JSON objects around a board.
pub(super) const MAX_OBJECT_DEPTH: usize = 4;

/// The most members of a JSON object, and the most names in the header of a table.
pub(super) const MAX_MEMBERS: usize = 1 << 16;

/// The widest zstd or xz window, as a power of two: that of `zstd --long`.
pub(super) const MAX_WINDOW_LOG: u32 = 27;

/// Folders within folders are followed this deep.
pub(super) const MAX_FOLDER_DEPTH: usize = 8;

/// The most bytes that an archive or a workbook expands to. They are held in memory.
pub(super) const MAX_ARCHIVE: u64 = 256_000_000;

/// The deepest nesting of archives: a workbook in a zip file in a tar file.
pub(super) const MAX_ARCHIVE_DEPTH: usize = 3;
