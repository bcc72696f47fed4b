// The half of the C++ driver that calls the solution. It comes before the solution's macros.
// It includes little, to take few names from a file that is built without the prelude.
#include <type_traits>
#include <vector>

extern "C" {
const unsigned char *lj_next(int *rows, int *cols);
int lj_run(int (*serve)()), lj_at(int which);
void lj_begin(), lj_end(), lj_send();
void lj_text(const char *text), lj_row(const int *row, long count);
}

struct LifeAdapter;

namespace lj {
template <class Cell> using Board = std::vector<std::vector<Cell>>;

inline void write_row(const std::vector<int> &row) { lj_row(row.data(), static_cast<long>(row.size())); }

// A wider cell must not be cut down to a 0 or a 1.
template <class Cell> void write_row(const std::vector<Cell> &row) {
    std::vector<int> cells;
    for (Cell cell : row) cells.push_back(static_cast<int>(cell) == cell ? static_cast<int>(cell) : __INT_MAX__);
    lj::write_row(cells);
}

template <class Board, class Result> void write(const Result &result) {
    if constexpr (std::is_same_v<Result, Board>) {
        if (result.empty()) lj_text("!an empty vector");
        for (const auto &row : result) lj::write_row(row);
    } else {
        lj_text("!something other than a vector<vector<int>>");
    }
}

template <class Owner, class Board, class Call> int lj_main(Call call) {
    int rows = 0, cols = 0;
    while (const unsigned char *cells = lj_next(&rows, &cols)) {
        Board board(rows);
        for (auto &row : board) {
            row.assign(cells, cells + cols);
            cells += cols;
        }
        auto finish = [&] {
            lj_end();
#ifdef LJ_PRELUDE
            std::cout.flush();
#endif
            lj::write<Board>(board);
            lj_text("\t");
        };
        lj_begin();
        // As on LeetCode, each board gets a new instance.
        Owner *owner = new Owner();
        if constexpr (std::is_void_v<decltype(call(*owner, board))>) {
            call(*owner, board);
            finish();
        } else {
            const auto &result = call(*owner, board);
            finish();
            lj::write<Board>(result);
        }
        delete owner;
        lj_send();
    }
    return 0;
}
} // namespace lj

// `signed`, because some files define `int` as `long long`.
#define LJ_MAIN(Owner, Cell, call) \
    static signed lj_serve() { return lj::lj_main<Owner, lj::Board<Cell>>([](Owner &lj_self, lj::Board<Cell> &lj_board) -> decltype(auto) { return call; }); } \
    signed main() { return lj_run(lj_serve); }
