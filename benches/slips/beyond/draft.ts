function gameOfLife(board: number[][]): void {
  const alive: number[][] = [];
  for (let r = 0; r < board.length; r++) {
    for (let c = 0; c < board[0].length; c++) {
      if (board[r][c] === 1) alive.push([r, c]);
    }
  }
  for (const [r, c] of alive) {
    // only checks the same row so far
    const near = alive.filter((other) => other[0] === r).length;
    if (near < 2) board[r][c] = 0;
  }
}
