//! Whole boards under the symmetries, and the least of their images.

use super::{Preset, Solution, Square, Symmetry};

impl Solution {
    /// This solution, rotated or reflected.
    #[must_use]
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut rows = vec![0; self.rows().len()];
        for (column, &row) in (0..).zip(self.rows()) {
            let queen = symmetry.square(Square::new(column, row), self.size());
            rows[queen.column as usize] = queen.row;
        }
        Self::new(rows).expect("the image of a solution is one")
    }

    /// The least of the eight images, which stands for the class in a store of unique solutions.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().map(|symmetry| self.image(symmetry));
        images.min().expect("there are eight")
    }

    /// How many different images it has: 8, 4, 2, or on a board of one square 1.
    pub fn class_size(&self) -> u32 {
        let is_fixed_by = |symmetry: &Symmetry| self.image(*symmetry) == *self;
        8 / Symmetry::ALL.into_iter().filter(is_fixed_by).count() as u32
    }
}

impl Preset {
    /// This preset, rotated or reflected, with its blocked squares and excluded diagonals.
    ///
    /// Each of those lists is sorted and without repeats, so equal boards have equal images.
    #[must_use]
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let size = self.size();
        let moved = |square| symmetry.square(square, size);
        let queens = in_order(self.queens().map(moved));
        let blocked = in_order(self.blocked().iter().copied().map(moved));
        let excluded = in_order(self.excluded().iter().map(|&line| symmetry.diagonal(line, size)));
        Self::from_parts(size, queens, blocked, excluded).expect("an image stays on the board")
    }

    /// The least of the eight images. Two presets are images of each other if theirs are equal.
    ///
    /// Rows are compared from the left, and an empty column comes after every row.
    ///
    /// ```
    /// let preset: queenside::Preset = "_ _ _ 2".parse()?;
    /// assert_eq!(preset.canonical().to_string(), "1 _ _ _");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().map(|symmetry| self.image(symmetry));
        let least = images.min_by(|a, b| {
            let of_a = (a.rows(), a.surplus(), a.blocked(), a.excluded());
            of_a.cmp(&(b.rows(), b.surplus(), b.blocked(), b.excluded()))
        });
        least.expect("there are eight")
    }
}

fn in_order<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_goes_where_its_squares_go() {
        for (size, symmetry) in (1..6).flat_map(|size| Symmetry::ALL.map(|each| (size, each))) {
            let squares = || (0..size * size).map(|at| Square::new(at / size, at % size));
            for diagonal in squares().flat_map(|square| square.diagonals(size)) {
                let image = symmetry.diagonal(diagonal, size);
                for square in squares() {
                    assert_eq!(
                        square.diagonals(size).contains(&diagonal),
                        symmetry.square(square, size).diagonals(size).contains(&image)
                    );
                }
            }
        }
    }
}
