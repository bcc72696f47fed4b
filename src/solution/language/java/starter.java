// Game of Life: turn `board` into its next generation, in place.
//
// A cell is 1 (live) or 0 (dead), and has up to eight neighbours. Cells outside the board are dead.
// All cells change at once:
// 1. A live cell with fewer than two live neighbours dies.
// 2. A live cell with two or three live neighbours lives on.
// 3. A live cell with more than three live neighbours dies.
// 4. A dead cell with exactly three live neighbours becomes live.

class Solution {
    public void gameOfLife(int[][] board) {

    }
}
