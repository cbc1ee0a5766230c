//! The grader against the definition, on every answer that a small board has.

use super::*;
use crate::board::{Diagonal, Square};

fn attack(a: Square, b: Square) -> bool {
    let (across, down) = (a.column.abs_diff(b.column), a.row.abs_diff(b.row));
    a != b && (across == 0 || down == 0 || across == down)
}

#[test]
fn every_set_of_queens_gets_its_first_mistake() {
    let mut puzzles =
        ["_ _ _ _", "1 _ _ _", "_ _ _ _", "_ 0 _ _"].map(|text| text.parse::<Preset>().unwrap());
    puzzles[2].block(Square::new(0, 1)).unwrap();
    puzzles[3].exclude(Diagonal::Rising(6)).unwrap();
    let forbidden = [None, None, Some(Square::new(0, 1)), Some(Square::new(3, 3))];
    let mut right = 0;
    for set in (0..=u16::MAX).filter(|set| set.count_ones() <= 5) {
        let places = (0..16).filter(|place| set >> place & 1 == 1);
        let queens: Vec<_> = places.map(|place| Square::new(place / 4, place % 4)).collect();
        let mut board = Preset::empty(4).unwrap();
        queens.iter().for_each(|&queen| board.place(queen).unwrap());
        for (puzzle, forbidden) in puzzles.iter().zip(forbidden) {
            let mistakes = [
                ("moved", puzzle.queens().any(|queen| !queens.contains(&queen))),
                ("attack", queens.iter().any(|&a| queens.iter().any(|&b| attack(a, b)))),
                ("forbidden", forbidden.is_some_and(|square| queens.contains(&square))),
                ("unfinished", queens.len() < 4),
            ];
            let expected = mistakes.into_iter().find_map(|(word, made)| made.then_some(word));
            let found = Mistake::find(puzzle, &board);
            assert_eq!(found.as_ref().map(Mistake::word), expected, "{puzzle}: {board}");
            right += usize::from(found.is_none());
        }
    }
    assert_eq!(right, 5);
}
