public class Solution
{
    public void GameOfLife(int[][] board)
    {
        for (int i = 0; i < board.Length; i++)
        {
            for (int j = 0; j < board[i].Length; j++)
            {
                int count = 0;
                if (i > 0 && board[i - 1][j] == 1) count++;
                if (j > 0 && board[i][j - 1] == 1) count++;
                // TODO: the other six, and births
                if (count < 2) board[i][j] = 0;
            }
        }
    }
}
