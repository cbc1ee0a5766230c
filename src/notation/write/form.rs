//! The forms in which boards are written.

/// A way to write boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// The row of each column's queen: _ 4 _ 3
    Rows,
    /// A picture in text, with Q for a queen and # for a blocked square
    Grid,
    /// Chess squares: b4 d5
    Squares,
    /// The placement field of a FEN
    Fen,
    /// One board to a line, with -1 for an empty column
    Csv,
    /// One array to a line, with null for an empty column
    Json,
    /// A NumPy array of int32, one board to a row
    Npy,
    /// A drawing of one board
    Svg,
    /// One board as a pseudo-Boolean formula, where qC_R is a queen
    Opb,
    /// One board as a formula in DIMACS CNF
    Cnf,
    /// One board as MiniZinc data, a list of blocked squares
    Dzn,
    /// One board as Essence parameters, as in CSPLib
    Param,
}

impl Form {
    /// Whether a file in this form holds only one board.
    pub fn holds_one(self) -> bool {
        self == Self::Svg || self.is_problem()
    }

    /// Whether it states a board as a problem for another solver.
    pub(crate) fn is_problem(self) -> bool {
        matches!(self, Self::Opb | Self::Cnf | Self::Dzn | Self::Param)
    }
}

/// What stands in a batch where there is no board to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoBoard {
    /// The preset has no completion.
    Impossible,
    /// It is not known whether it has one.
    Unknown,
    /// It could not be read.
    Error,
}

impl NoBoard {
    /// The word that is written: `impossible`, `unknown` or `error`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
            Self::Error => "error",
        }
    }
}
