class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int m = board.size(), n = board[0].size();
        vector<vector<int>> res(m, vector<int>(n, 0));
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int sum = 0;
                if (j > 0) sum += board[i][j - 1];
                if (j + 1 < n) sum += board[i][j + 1];
                // rows above and below still to do
                if (sum == 2) res[i][j] = board[i][j];
            }
        }
        board = res;
    }
};
