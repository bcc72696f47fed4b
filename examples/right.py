class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        m, n = len(board), len(board[0])
        for r in range(m):
            for c in range(n):
                live = -(board[r][c] & 1)
                for i in range(max(r - 1, 0), min(r + 2, m)):
                    for j in range(max(c - 1, 0), min(c + 2, n)):
                        live += board[i][j] & 1
                # Bit 0 keeps the old state for the neighbours, and bit 1 takes the new one.
                if live == 3 or (live == 2 and board[r][c]):
                    board[r][c] |= 2
        for row in board:
            for c in range(n):
                row[c] >>= 1
