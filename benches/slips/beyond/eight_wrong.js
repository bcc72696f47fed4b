var gameOfLife = function(board) {
    const m = board.length, n = board[0].length;
    for (let i = 0; i < m; i++) {
        for (let j = 0; j < n; j++) {
            let live = 0;
            if (i > 1 && board[i - 1][j]) live++;
            if (j > 1 && board[i][j - 1]) live++;
            if (i < m - 2 && board[i + 1][j]) live++;
            if (j < n - 2 && board[i][j + 1]) live++;
            if (i > 1 && j > 1 && board[i - 1][j - 1]) live++;
            if (i > 1 && j < n - 2 && board[i - 1][j + 1]) live++;
            if (i < m - 2 && j > 1 && board[i + 1][j - 1]) live++;
            if (i < m - 2 && j < n - 2 && board[i + 1][j + 1]) live++;
            if (live < 2 || live > 3) board[i][j] = 0;
            else if (live === 3) board[i][j] = 1;
        }
    }
};
