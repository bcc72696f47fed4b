class Solution:
    def gameOfLife(self, board):
        m, n = len(board), len(board[0])
        old = [row[:] for row in board]
        for i in range(m):
            for j in range(n):
                live = 0
                if i - 1 > 0 and old[i - 1][j] == 1:
                    live += 1
                if j - 1 > 0 and old[i][j - 1] == 1:
                    live += 1
                if i + 1 < m - 1 and old[i + 1][j] == 1:
                    live += 1
                if j + 1 < n - 1 and old[i][j + 1] == 1:
                    live += 1
                if i - 1 > 0 and j - 1 > 0 and old[i - 1][j - 1] == 1:
                    live += 1
                if i - 1 > 0 and j + 1 < n - 1 and old[i - 1][j + 1] == 1:
                    live += 1
                if i + 1 < m - 1 and j - 1 > 0 and old[i + 1][j - 1] == 1:
                    live += 1
                if i + 1 < m - 1 and j + 1 < n - 1 and old[i + 1][j + 1] == 1:
                    live += 1
                if live < 2 or live > 3:
                    board[i][j] = 0
                elif live == 3:
                    board[i][j] = 1
