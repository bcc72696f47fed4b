function gameOfLife(board: number[][]): void {
  throw new Error("not implemented");
}
