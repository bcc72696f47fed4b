class Solution:
    def gameOfLife(self, board):
        m, n = len(board), len(board[0])
        for i in range(m):
            for j in range(n):
                count = 0
                if i > 0 and board[i - 1][j] == 1:
                    count += 1
                if j > 0 and board[i][j - 1] == 1:
                    count += 1
                # the other directions go here
                if board[i][j] == 1 and count < 2:
                    board[i][j] = 0
