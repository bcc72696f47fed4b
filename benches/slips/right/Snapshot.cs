public class Solution
{
    private const int Dead = 0;
    private const int Alive = 1;

    private static readonly int[] RowStep = { -1, -1, -1, 0, 0, 1, 1, 1 };
    private static readonly int[] ColStep = { -1, 0, 1, -1, 1, -1, 0, 1 };

    public void GameOfLife(int[][] board)
    {
        int rows = board.Length;
        int cols = board[0].Length;

        // Work from a snapshot so that updates do not interfere
        int[][] before = new int[rows][];
        for (int i = 0; i < rows; i++)
        {
            before[i] = (int[])board[i].Clone();
        }

        for (int i = 0; i < rows; i++)
        {
            for (int j = 0; j < cols; j++)
            {
                int neighbors = 0;
                for (int d = 0; d < RowStep.Length; d++)
                {
                    int r = i + RowStep[d];
                    int c = j + ColStep[d];
                    if (r >= 0 && r < rows && c >= 0 && c < cols && before[r][c] == Alive)
                        neighbors++;
                }

                if (before[i][j] == Alive && (neighbors == 2 || neighbors == 3))
                    board[i][j] = Alive;
                else if (before[i][j] == Dead && neighbors == 3)
                    board[i][j] = Alive;
                else
                    board[i][j] = Dead;
            }
        }
    }
}
