class Solution {
 public:
  void gameOfLife(vector<vector<int>> &grid) {
    const int H = grid.size();
    const int W = grid[0].size();

    // the second bit stores the next state
    for (int r = 0; r < H; ++r) {
      for (int c = 0; c < W; ++c) {
        int ones = 0;
        for (int a = max(0, r - 1); a < min(H, r + 2); ++a) {
          for (int b = max(0, c - 1); b < min(W, c + 2); ++b) {
            if (a == r && b == c) continue;
            ones += grid[a][b] & 1;
          }
        }
        bool wasAlive = grid[r][c] & 1;
        if (wasAlive && (ones == 2 || ones == 3)) grid[r][c] |= 2;
        if (!wasAlive && ones == 3) grid[r][c] |= 2;
      }
    }

    for (auto &line : grid)
      for (int &cell : line)
        cell = cell >> 1;
  }
};
