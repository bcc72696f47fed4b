from typing import List


class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        # low bit = this generation, high bit = next generation
        height = len(board)
        width = len(board[0])

        for y in range(height):
            for x in range(width):
                total = 0
                for yy in range(max(0, y - 1), min(height, y + 2)):
                    for xx in range(max(0, x - 1), min(width, x + 2)):
                        total += board[yy][xx] % 2
                total -= board[y][x]  # don't count myself

                if total == 3 or (total == 2 and board[y][x] == 1):
                    board[y][x] += 2

        # drop the old generation
        for y in range(height):
            for x in range(width):
                board[y][x] = board[y][x] // 2
