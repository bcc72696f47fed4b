void gameOfLife(int** board, int boardSize, int* boardColSize) {
    for (int i = 1; i < boardSize - 1; i++) {
        for (int j = 1; j < boardColSize[0] - 1; j++) {
            int sum = board[i - 1][j] + board[i + 1][j] + board[i][j - 1] + board[i][j + 1];
            if (sum < 2 || sum > 3)
                board[i][j] = 0;
        }
    }
    /* edges and corners are still missing */
}
