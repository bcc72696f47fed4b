// Time Complexity : O(m*n)
// Space Complexity : O(1)
#include <vector>
using namespace std;

class Solution {
    static const int DYING = 2;
    static const int BORN = 3;

    int countNeighbours(vector<vector<int>>& board, int row, int col) {
        vector<pair<int, int>> dirs = {{-1, 0}, {1, 0}, {0, -1}, {0, 1},
                                       {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
        int count = 0;
        for (auto& d : dirs) {
            int r = row + d.first;
            int c = col + d.second;
            if (r >= 0 && r < board.size() && c >= 0 && c < board[0].size() &&
                (board[r][c] == 1 || board[r][c] == DYING)) {
                count++;
            }
        }
        return count;
    }

public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size(), cols = board[0].size();
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                int live = countNeighbours(board, i, j);
                if (board[i][j] == 1 && (live < 2 || live > 3)) board[i][j] = DYING;
                else if (board[i][j] == 0 && live == 3) board[i][j] = BORN;
            }
        }

        // second pass
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                if (board[i][j] == DYING) {
                    board[i][j] = 0;
                } else if (board[i][j] == BORN) {
                    board[i][j] = 1;
                }
            }
        }
    }
};
