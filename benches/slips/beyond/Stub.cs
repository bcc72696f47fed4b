public class Solution
{
    public void GameOfLife(int[][] board)
    {
    }
}
