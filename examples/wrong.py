class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        old = copy.deepcopy(board)
        for r in range(len(board)):
            for c in range(len(board[0])):
                live = -old[r][c]
                for i, j in itertools.product((-1, 0, 1), repeat=2):
                    try:
                        live += old[r + i][c + j]
                    except IndexError:
                        pass  # Outside the board, surely?
                board[r][c] = int(live == 3 or (live == 2 and old[r][c]))
