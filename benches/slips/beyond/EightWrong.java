class Solution {
    public void gameOfLife(int[][] board) {
        int m = board.length, n = board[0].length;
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int c = 0;
                if (i > 1 && board[i - 1][j] == 1) c++;
                if (j > 1 && board[i][j - 1] == 1) c++;
                if (i < m - 2 && board[i + 1][j] == 1) c++;
                if (j < n - 2 && board[i][j + 1] == 1) c++;
                if (i > 1 && j > 1 && board[i - 1][j - 1] == 1) c++;
                if (i > 1 && j < n - 2 && board[i - 1][j + 1] == 1) c++;
                if (i < m - 2 && j > 1 && board[i + 1][j - 1] == 1) c++;
                if (i < m - 2 && j < n - 2 && board[i + 1][j + 1] == 1) c++;
                if (board[i][j] == 1 && (c < 2 || c > 3)) board[i][j] = 2;
                else if (board[i][j] == 0 && c == 3) board[i][j] = 3;
            }
        }
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++)
                board[i][j] %= 2;
    }
}
