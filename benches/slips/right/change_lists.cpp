#include <bits/stdc++.h>
using namespace std;

class Solution {
public:
    // cells outside the board are dead
    int get(vector<vector<int>>& b, int i, int j){
        int m=b.size(), n=b[0].size();
        if(i<0 || j<0 || i>=m || j>=n) return 0;
        return b[i][j];
    }

    void apply(vector<vector<int>>& b, vector<pair<int,int>>& cells, int value){
        for(auto p: cells){
            b[p.first][p.second]=value;
        }
    }

    void gameOfLife(vector<vector<int>>& board) {
        vector<pair<int,int>> toKill, toRevive;
        for(int i=0;i<board.size();i++){
            for(int j=0;j<board[0].size();j++){
                int s=get(board,i-1,j-1)+get(board,i-1,j)+get(board,i-1,j+1)
                     +get(board,i,j-1)+get(board,i,j+1)
                     +get(board,i+1,j-1)+get(board,i+1,j)+get(board,i+1,j+1);
                if(board[i][j]==1){
                    if(s<2) toKill.push_back({i,j});
                    else if(s>3) toKill.push_back({i,j});
                }
                else if(s==3){
                    toRevive.push_back({i,j});
                }
            }
        }
        apply(board,toKill,0);
        apply(board,toRevive,1);
    }
};
