// Time Complexity : O(m*n)
// Space Complexity : O(1)

class Solution {
    int[][] dirs = {{0,1},{0,-1},{1,0},{-1,0},{-1,-1},{-1,1},{1,-1},{1,1}};
    int m, n;

    public void gameOfLife(int[][] board) {
        if(board == null || board.length == 0) return;
        m = board.length;
        n = board[0].length;
        // 1 --> 0 : 2
        // 0 --> 1 : 3
        for(int i = 0; i < m; i++){
            for(int j = 0; j < n; j++){
                int count = countAlive(board, i, j);
                if(board[i][j] == 1 && (count < 2 || count > 3)){
                    board[i][j] = 2;
                }
                if(board[i][j] == 0 && count == 3){
                    board[i][j] = 3;
                }
            }
        }
        for(int i = 0; i < m; i++){
            for(int j = 0; j < n; j++){
                if(board[i][j] == 2) board[i][j] = 0;
                if(board[i][j] == 3) board[i][j] = 1;
            }
        }
    }

    private int countAlive(int[][] board, int i, int j){
        int result = 0;
        for(int[] dir : dirs){
            int nr = i + dir[0];
            int nc = j + dir[1];
            if(nr >= 0 && nc >= 0 && nr < m && nc < n && (board[nr][nc] == 1 || board[nr][nc] == 2)){
                result++;
            }
        }
        return result;
    }
}
