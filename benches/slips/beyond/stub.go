package main

func gameOfLife(board [][]int) {
}
