public class GameOfLife {

    /*
     * Bit 0 is the current state and bit 1 is the next state.
     */
    public void gameOfLife(int[][] board) {
        for (int i = 0; i < board.length; i++) {
            for (int j = 0; j < board[0].length; j++) {
                int lives = liveNeighbors(board, i, j);

                if (board[i][j] == 1 && lives >= 2 && lives <= 3) {
                    board[i][j] = 3; // 01 -> 11
                }
                if (board[i][j] == 0 && lives == 3) {
                    board[i][j] = 2; // 00 -> 10
                }
            }
        }

        for (int[] row : board) {
            for (int j = 0; j < row.length; j++) {
                row[j] = row[j] >> 1;
            }
        }
    }

    private static int liveNeighbors(int[][] board, int i, int j) {
        int lives = 0;
        for (int x = Math.max(i - 1, 0); x <= Math.min(i + 1, board.length - 1); x++) {
            for (int y = Math.max(j - 1, 0); y <= Math.min(j + 1, board[0].length - 1); y++) {
                lives += board[x][y] & 1;
            }
        }
        lives -= board[i][j] & 1;
        return lives;
    }
}
