class Solution {
public:
    int dx[8] = {1, 1, 1, 0, 0, -1, -1, -1};
    int dy[8] = {1, 0, -1, 1, -1, 1, 0, -1};

    bool isValid(int x, int y, int n, int m) {
        return x >= 0 && x < n && y >= 0 && y < m;
    }

    void gameOfLife(vector<vector<int>>& board) {
        int n = board.size();
        int m = board[0].size();
        vector<vector<int>> temp = board;

        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                int cnt = 0;
                for (int k = 0; k < 8; k++) {
                    int ni = i + dx[k], nj = j + dy[k];
                    if (isValid(ni, nj, n, m) && temp[ni][nj] == 1) cnt++;
                }
                // under or over population
                if (temp[i][j] == 1 && (cnt < 2 || cnt > 3))
                    board[i][j] = 0;
                // reproduction
                else if (temp[i][j] == 0 && cnt == 3)
                    board[i][j] = 1;
            }
        }
    }
};
