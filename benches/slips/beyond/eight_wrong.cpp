class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int m = board.size(), n = board[0].size();
        vector<vector<int>> old = board;
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int live = 0;
                if (old[i - 1][j - 1] == 1) live++;
                if (old[i - 1][j] == 1) live++;
                if (old[i - 1][j + 1] == 1) live++;
                if (old[i][j - 1] == 1) live++;
                if (old[i][j + 1] == 1) live++;
                if (old[i + 1][j - 1] == 1) live++;
                if (old[i + 1][j] == 1) live++;
                if (old[i + 1][j + 1] == 1) live++;
                board[i][j] = live == 3 || (live == 2 && old[i][j] == 1);
            }
        }
    }
};
