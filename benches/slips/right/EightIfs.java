class Solution
{
    static final int DEAD = 0;
    static final int ALIVE = 1;

    public void gameOfLife(int[][] board)
    {
        int h = board.length, w = board[0].length;
        int[][] next = new int[h][w];

        for (int r = 0; r < h; r++)
        {
            for (int c = 0; c < w; c++)
            {
                int sum = 0;
                // row above
                if (r > 0 && c > 0) sum += board[r - 1][c - 1];
                if (r > 0) sum += board[r - 1][c];
                if (r > 0 && c < w - 1) sum += board[r - 1][c + 1];
                // same row
                if (c > 0) sum += board[r][c - 1];
                if (c < w - 1) sum += board[r][c + 1];
                // row below
                if (r < h - 1 && c > 0) sum += board[r + 1][c - 1];
                if (r < h - 1) sum += board[r + 1][c];
                if (r < h - 1 && c < w - 1) sum += board[r + 1][c + 1];

                if (board[r][c] == ALIVE)
                    next[r][c] = (sum == 2 || sum == 3) ? ALIVE : DEAD;
                else
                    next[r][c] = sum == 3 ? ALIVE : DEAD;
            }
        }

        for (int r = 0; r < h; r++)
            board[r] = next[r];
    }
}
