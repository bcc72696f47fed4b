var gameOfLife = function(board) {
    return board;
};
