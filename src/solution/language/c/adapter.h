/* The half of the C driver that calls the solution. It includes nothing, to take no names. */
const unsigned char *lj_next(int *rows, int *cols);
int lj_run(int (*serve)(void)), lj_at(int which);
void lj_begin(void), lj_end(void), lj_send(void);
void lj_text(const char *text), lj_row(const int *row, long count);

struct lj_case {
    int **board, rows, width, *cols;
    int **returned, returned_rows, *returned_cols;
};

static void lj_call(struct lj_case *lj);

static inline void lj_board(int **board, int rows, int width, const int *widths) {
    if (board && rows < 1) lj_text("!a board with no rows");
    for (int row = 0; board && row < rows; row++) {
        int count = widths ? widths[row] : width;
        /* Touching both ends lets the sanitizer see a row that was freed or is too short. */
        for (int col = 0; col < count; col += count > 1 ? count - 1 : 1) (void)*(volatile int *)&board[row][col];
        lj_row(board[row], count);
    }
}

static inline int lj_main(void) {
    struct lj_case lj;
    const unsigned char *cells;
    while ((cells = lj_next(&lj.rows, &lj.width))) {
        /* A block for each row, so that the sanitizer guards both ends of it. */
        lj.board = __builtin_malloc(lj.rows * sizeof(int *));
        lj.cols = __builtin_malloc(lj.rows * sizeof(int));
        int **given = __builtin_malloc(lj.rows * sizeof(int *));
        for (int row = 0; row < lj.rows; row++) {
            int *line = given[row] = lj.board[row] = __builtin_malloc(lj.width * sizeof(int));
            lj.cols[row] = lj.width;
            for (int col = 0; col < lj.width; col++) line[col] = *cells++;
        }
        lj.returned = 0, lj.returned_rows = lj.rows, lj.returned_cols = 0;
        lj_begin();
        lj_call(&lj);
        lj_end();
        lj_board(lj.board, lj.rows, lj.width, 0);
        lj_text("\t");
        lj_board(lj.returned, lj.returned_rows, lj.width, lj.returned_cols);
        lj_send();
        /* A row that was replaced may have been freed, and its replacement may be static. */
        for (int row = 0; row < lj.rows; row++)
            if (lj.board[row] == given[row]) __builtin_free(given[row]);
        __builtin_free(given), __builtin_free(lj.board), __builtin_free(lj.cols);
    }
    return 0;
}

#define LJ_MAIN(...) static void lj_call(struct lj_case *lj) { __VA_ARGS__; } int main(void) { return lj_run(lj_main); }
