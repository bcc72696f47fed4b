import java.util.Arrays;

class Solution {
    private static final int[] DX = {-1, -1, -1, 0, 0, 1, 1, 1};
    private static final int[] DY = {-1, 0, 1, -1, 1, -1, 0, 1};

    public void gameOfLife(int[][] board) {
        int rows = board.length;
        int cols = board[0].length;

        // keep the old generation
        int[][] prev = new int[rows][];
        for (int r = 0; r < rows; r++) {
            prev[r] = Arrays.copyOf(board[r], cols);
        }

        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                int live = 0;
                for (int k = 0; k < 8; k++) {
                    int x = row + DX[k];
                    int y = col + DY[k];
                    if (x < 0 || x >= rows || y < 0 || y >= cols) {
                        continue;
                    }
                    live += prev[x][y];
                }

                if (prev[row][col] == 1 && (live < 2 || live > 3)) {
                    board[row][col] = 0;
                } else if (prev[row][col] == 0 && live == 3) {
                    board[row][col] = 1;
                }
            }
        }
    }
}
