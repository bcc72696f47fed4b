impl Solution {
    pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
        let old = board.clone();
        for i in 0..old.len() {
            for j in 0..old[0].len() {
                // should only be the cells next to (i, j)
                let live: i32 = old[i].iter().sum();
                if old[i][j] == 1 && live < 2 {
                    board[i][j] = 0;
                }
            }
        }
    }
}
