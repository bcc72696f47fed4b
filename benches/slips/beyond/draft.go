package main

func gameOfLife(board [][]int) {
	for i := range board {
		for j := range board[i] {
			live := 0
			if i > 0 {
				live += board[i-1][j]
			}
			if i < len(board)-1 {
				live += board[i+1][j]
			}
			// left, right and diagonals next
			if live < 2 {
				board[i][j] = 0
			}
		}
	}
}
