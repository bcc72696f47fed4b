/* The floor for --exhaustive: the same boards through a C solution and a naive oracle. */
#include <stdio.h>

void gameOfLife(int **board, int boardSize, int *boardColSize);

static int old[25][25], cells[25][25];
static long boards, wrong;

/* Repeats a pattern of height x width bits over a board. */
static void check(int rows, int cols, int height, int width, int pattern) {
    int *board[25], widths[25];
    for (int r = 0; r < rows; r++) {
        board[r] = cells[r];
        widths[r] = cols;
        for (int c = 0; c < cols; c++) old[r][c] = cells[r][c] = pattern >> (r % height * width + c % width) & 1;
    }
    gameOfLife(board, rows, widths);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            int live = -old[r][c];
            for (int i = r - 1; i <= r + 1; i++)
                for (int j = c - 1; j <= c + 1; j++)
                    if (i >= 0 && i < rows && j >= 0 && j < cols) live += old[i][j];
            wrong += board[r][c] != (live == 3 || (live == 2 && old[r][c]));
        }
    boards++;
}

int main(void) {
    for (int rows = 1; rows <= 25; rows++)
        for (int cols = 1; cols <= 25; cols++) {
            int height = rows < 3 ? rows : 3, width = cols < 3 ? cols : 3;
            for (int bits = 0; bits < 1 << (height * width); bits++) check(rows, cols, height, width, bits);
            if (rows * cols > 16) continue;
            for (int bits = 0; bits < 1 << (rows * cols); bits++) check(rows, cols, rows, cols, bits);
        }
    printf("%ld boards, %ld wrong cells\n", boards, wrong);
    return wrong != 0;
}
