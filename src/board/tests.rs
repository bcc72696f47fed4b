//! The board's own operations, on which every comparison rests.

use super::*;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn cells_are_found_by_row_and_column() {
    let mut board = board("[[0,1,0],[0,0,0],[1,0,0],[0,0,0]]");
    board.set(3, 2, true);
    board.set(0, 1, false);
    assert_eq!(board.to_rows(), [[0, 0, 0], [0, 0, 0], [1, 0, 0], [0, 0, 1]]);
    assert_eq!(board.cells(), [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    assert_eq!((board.size(), board.rows(), board.cols(), board.population()), ((4, 3), 4, 3, 2));
    let live: Vec<_> = board.places().filter(|&(row, col)| board.get(row, col)).collect();
    assert_eq!(live, [(2, 0), (3, 2)]);
    assert!(!board.get(1, 3) && !board.get(4, 0) && !board.get_offset(0, 0, -1, -1));
    assert_eq!(
        format!("{board} {:?}", Board::dead(1, 2)),
        "[[0,0,0],[0,0,0],[1,0,0],[0,0,1]] [[0, 0]]"
    );
}

#[test]
fn boards_differ_by_size_and_by_cells() {
    assert_ne!(Board::dead(2, 3), Board::dead(3, 2));
    let (a, b) = (board("[[1,0,0],[0,1,1]]"), board("[[1,1,0],[0,1,0]]"));
    assert_eq!(a.differences(&b).collect::<Vec<_>>(), [(0, 1), (1, 2)]);
    assert_eq!(a.differences(&a).count(), 0);
}

#[test]
fn a_place_has_its_neighbourhood_and_edges() {
    let board = board("[[1,0,0,0],[0,0,1,0],[0,1,1,0]]");
    assert_eq!(
        [board.neighbourhood(1, 1), board.neighbourhood(0, 0)],
        [0b110_100_001, 0b000_010_000]
    );
    let edges: Vec<_> = board.places().map(|(row, col)| board.edges(row, col)).collect();
    assert_eq!(edges, [5, 1, 1, 9, 4, 0, 0, 8, 6, 2, 2, 10]);
    assert_eq!(
        [(25, 25), (26, 1), (1, 26)].map(|(rows, cols)| Board::dead(rows, cols).is_legal()),
        [true, false, false]
    );
}

#[test]
fn only_a_rectangle_of_0_and_1_converts() {
    assert_eq!(Board::try_from(vec![vec![0, 1], vec![1, 1]]).unwrap(), board("[[0,1],[1,1]]"));
    for rows in [
        vec![],
        vec![vec![]],
        vec![vec![0], vec![0, 1]],
        vec![vec![2]],
        vec![vec![256]],
        vec![vec![-1]],
    ] {
        assert!(Board::try_from(rows.clone()).is_err(), "{rows:?}");
    }
}
