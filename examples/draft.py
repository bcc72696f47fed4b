# A first try, with several mistakes.
def gameOfLife(board):
    for r in range(len(board)):
        for c in range(len(board[0])):
            live = 0
            for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
                live += board[r + dr][c + dc]
            if live < 2 and live > 3
                board[r][c] == 0
            if live == 2:
                board[r][c] = 1
