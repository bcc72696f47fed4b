# Time Complexity : O(m*n)
# Space Complexity : O(1)

# Approach: 2 means it was alive and dies, 3 means it was dead and is born


class Solution(object):
    def gameOfLife(self, board):
        if not board:
            return
        m, n = len(board), len(board[0])

        for i in range(m):
            for j in range(n):
                lives = self.countLives(board, i, j)
                if board[i][j] == 1 and (lives < 2 or lives > 3):
                    board[i][j] = 2
                elif board[i][j] == 0 and lives == 3:
                    board[i][j] = 3

        for i in range(m):
            for j in range(n):
                if board[i][j] == 2:
                    board[i][j] = 0
                elif board[i][j] == 3:
                    board[i][j] = 1

    def countLives(self, board, i, j):
        dirs = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [-1, -1], [1, -1], [-1, 1]]
        result = 0
        for d in dirs:
            r = i + d[0]
            c = j + d[1]
            if r >= 0 and c >= 0 and r < len(board) and c < len(board[0]):
                if board[r][c] == 1 or board[r][c] == 2:
                    result += 1
        return result
