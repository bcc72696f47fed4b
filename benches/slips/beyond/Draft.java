class Solution {
    public void gameOfLife(int[][] board) {
        int m = board.length, n = board[0].length;
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int count = countAlive(board, i, j);
                if (board[i][j] == 1 && (count < 2 || count > 3)) board[i][j] = 2;
                if (board[i][j] == 0 && count == 3) board[i][j] = 3;
            }
        }
    }

    private int countAlive(int[][] board, int i, int j) {
        int count = 0;
        // look in all directions
        return count;
    }
}
