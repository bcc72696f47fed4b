void gameOfLife(int** board, int boardSize, int* boardColSize) {
}
