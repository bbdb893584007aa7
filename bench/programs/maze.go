package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	if count, _ := fmt.Fscan(in, &n, &m); count != 2 {
		panic("EDIT")
	}
	rows := make([][]byte, n)
	for i := range rows {
		fmt.Fscan(in, &rows[i])
	}
	for queue := [][3]int{{0, 0, 1}}; ; queue = queue[1:] {
		row, col, length := queue[0][0], queue[0][1], queue[0][2]
		if row == n-1 && col == m-1 {
			fmt.Println(length)
			return
		}
		for _, next := range [][2]int{{row + 1, col}, {row - 1, col}, {row, col + 1}, {row, col - 1}} {
			if r, c := next[0], next[1]; r >= 0 && r < n && c >= 0 && c < m && rows[r][c] == '1' {
				rows[r][c] = '0'
				queue = append(queue, [3]int{r, c, length + 1})
			}
		}
	}
}
