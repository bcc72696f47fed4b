const WILL_DIE = -1;
const WILL_LIVE = 2;

const directions: number[][] = [
  [0, 1], [1, 1], [1, 0], [1, -1],
  [0, -1], [-1, -1], [-1, 0], [-1, 1],
];

function liveAround(board: number[][], row: number, col: number): number {
  let total = 0;
  for (const [dr, dc] of directions) {
    const r = row + dr;
    const c = col + dc;
    if (r < 0 || r >= board.length || c < 0 || c >= board[0].length) continue;
    if (board[r][c] === 1 || board[r][c] === WILL_DIE) total += 1;
  }
  return total;
}

function gameOfLife(board: number[][]): void {
  for (let row = 0; row < board.length; row++) {
    for (let col = 0; col < board[row].length; col++) {
      const total = liveAround(board, row, col);
      if (board[row][col] === 1 && (total < 2 || total > 3)) {
        board[row][col] = WILL_DIE;
      } else if (board[row][col] === 0 && total === 3) {
        board[row][col] = WILL_LIVE;
      }
    }
  }

  // positive means alive
  for (let row = 0; row < board.length; row++) {
    board[row] = board[row].map((cell) => (cell > 0 ? 1 : 0));
  }
}
