// Calls a Go solution on the judge's boards. The protocol is in solution/driver/wire.rs.
// It shares a package with the solution, so every name in it starts with lj.
package main

import (
	ljbufio "bufio"
	ljbinary "encoding/binary"
	ljio "io"
	ljos "os"
	ljruntime "runtime"
	ljdebug "runtime/debug"
	ljstrconv "strconv"
	ljstrings "strings"
	ljatomic "sync/atomic"
	ljsyscall "syscall"
	ljtime "time"
)

const ljSamples = 12

var ljAnswers = ljos.NewFile(4, "answers")
var _ = ljSend("hello")

func ljSend(fields ...string) error {
	for i, field := range fields {
		fields[i] = ljstrings.ReplaceAll(ljstrings.ReplaceAll(field, "\t", " "), "\n", "\x1f")
	}
	_, err := ljAnswers.WriteString(ljstrings.Join(fields, "\t") + "\n")
	return err
}

// In a search for a fix: which edits are on, and how often the call may still ask.
var (
	ljIsSearch bool
	ljSwitches []byte
	ljFuel     int
)

// LjAt says which edit is on at a place.
func LjAt(which int) byte {
	if !ljIsSearch {
		return 0
	}
	if ljFuel--; ljFuel < 0 {
		panic("the call does not end")
	}
	return ljSwitches[which]
}

// ljBind returns the solution as one kind of function, or nil if it cannot be called.
func ljBind() func([][]int) [][]int {
	switch ljEntry().(type) {
	case func([][]int):
		return func(board [][]int) [][]int { ljEntry().(func([][]int))(board); return nil }
	case func([][]int) [][]int:
		return func(board [][]int) [][]int { return ljEntry().(func([][]int) [][]int)(board) }
	case func([][]int) int:
		return func(board [][]int) [][]int { ljEntry().(func([][]int) int)(board); return nil }
	case func([][]int) bool:
		return func(board [][]int) [][]int { ljEntry().(func([][]int) bool)(board); return nil }
	}
	return nil
}

func ljBoard(cells []byte, cols int) [][]int {
	board := make([][]int, len(cells)/cols)
	for row := range board {
		board[row] = make([]int, cols)
	}
	ljFill(board, cells, cols)
	return board
}

func ljFill(board [][]int, cells []byte, cols int) {
	for row := range board {
		for col, cell := range cells[row*cols:][:cols] {
			board[row][col] = int(cell)
		}
	}
}

func ljEncode(board [][]int) string {
	var out []byte
	for _, row := range board {
		for _, cell := range row {
			if cell == 0 || cell == 1 {
				out = append(out, byte('0'+cell))
			} else {
				out = append(out, "<"+ljstrconv.Itoa(cell)+">"...)
			}
		}
		out = append(out, '/')
	}
	return string(out)
}

func ljCPU() int64 {
	var usage ljsyscall.Rusage
	_ = ljsyscall.Getrusage(ljsyscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// ljFaults counts this thread's alone where it can, because the runtime's own threads touch pages too.
func ljFaults() int64 {
	const thisThread = 1
	var usage ljsyscall.Rusage
	if ljsyscall.Getrusage(thisThread, &usage) != nil {
		_ = ljsyscall.Getrusage(ljsyscall.RUSAGE_SELF, &usage)
	}
	return int64(usage.Minflt)
}

// ljLive leaves out what is allocated while it collects, so garbage never counts.
func ljLive() int64 {
	var before, after ljruntime.MemStats
	ljruntime.ReadMemStats(&before)
	ljruntime.GC()
	ljruntime.ReadMemStats(&after)
	return int64(after.HeapAlloc) - int64(after.TotalAlloc-before.TotalAlloc)
}

// ljPeak finds the most that is live during a call.
func ljPeak(solve func([][]int) [][]int, cells []byte, cols int) int64 {
	ljruntime.LockOSThread()
	// All calls get one board, because the solution may keep hold of it.
	board := ljBoard(cells, cols)
	first := ljLive()
	ljdebug.FreeOSMemory()
	var before, after ljruntime.MemStats
	ljruntime.ReadMemStats(&before)
	faults := ljFaults()
	solve(board)
	pages := ljFaults() - faults
	ljruntime.ReadMemStats(&after)
	total := int64(after.TotalAlloc - before.TotalAlloc)
	if total <= 4096 {
		// Arrays on the stack and in package variables show only as newly touched pages.
		// The scheduler touches a few when it interrupts a long call.
		if pages > 4 {
			total += pages * 4096
		}
		return total
	}
	// What the first call left in a variable is part of every later baseline.
	kept := ljLive() - first
	if kept < 0 {
		kept = 0
	}
	var peak int64
	samples := 0
	for round := 0; samples < ljSamples && round < 500; round++ {
		ljFill(board, cells, cols)
		start := ljLive()
		var done int32
		go func() { solve(board); ljatomic.StoreInt32(&done, 1) }()
		for pause := 100 * ljtime.Microsecond; ljatomic.LoadInt32(&done) == 0; pause += pause / 4 {
			ljtime.Sleep(pause)
			if live := ljLive() - start; ljatomic.LoadInt32(&done) == 0 {
				samples++
				if live > peak {
					peak = live
				}
			}
		}
	}
	if samples < ljSamples {
		return total
	}
	return kept + peak
}

func ljAnswer(solve func([][]int) [][]int, request byte, cells []byte, cols int) {
	defer func() {
		if cause := recover(); cause != nil && ljIsSearch {
			_ = ljSend("error", "", "")
		} else if cause != nil {
			summary := "panic"
			if err, ok := cause.(error); ok {
				summary += ": " + err.Error()
			} else if text, ok := cause.(string); ok {
				summary += ": " + text
			}
			_ = ljSend("error", summary, summary+"\n\n"+string(ljdebug.Stack()))
		}
	}()
	var figure, held int64
	if request == 'm' {
		if held = ljLive() - int64(len(cells)); held < 0 {
			held = 0
		}
		figure = ljPeak(solve, cells, cols)
	}
	board := ljBoard(cells, cols)
	if request == 't' {
		figure = ljCPU()
	}
	result := solve(board)
	if request == 't' {
		figure = ljCPU() - figure
	}
	_ = ljSend("answer", ljEncode(board), ljEncode(result), ljstrconv.FormatInt(figure, 10), ljstrconv.FormatInt(held, 10))
}

func main() {
	solve := ljBind()
	if solve == nil {
		_ = ljSend("unfit", "It has to take one [][]int, and return nothing or a [][]int.")
		return
	}
	_ = ljSend("ready")
	requests := ljbufio.NewReader(ljos.NewFile(3, "requests"))
	var header [9]byte
	for {
		if _, err := ljio.ReadFull(requests, header[:]); err != nil {
			return
		}
		rows, cols := int(ljbinary.LittleEndian.Uint32(header[1:])), int(ljbinary.LittleEndian.Uint32(header[5:]))
		cells := make([]byte, rows*cols)
		if _, err := ljio.ReadFull(requests, cells); err != nil {
			return
		}
		if header[0] == 'w' {
			ljFuel, ljSwitches, ljIsSearch = int(ljbinary.LittleEndian.Uint32(cells)), cells[4:], true
		} else {
			ljAnswer(solve, header[0], cells, cols)
		}
	}
}

// ljNumber gives an adapter the number in an environment variable, since it can import nothing.
func ljNumber(name string, otherwise int) int {
	if number, err := ljstrconv.Atoi(ljos.Getenv(name)); err == nil {
		return number
	}
	return otherwise
}
