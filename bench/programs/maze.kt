fun main() {
    val (n, m) = readLine()!!.split(" ").map { it.toInt() }
    val rows = Array(n) { readLine()!!.toCharArray() }
    val queue = ArrayDeque(listOf(Triple(0, 0, 1)))
    while (true) {
        val (row, col, length) = queue.removeFirst()
        if (row == n - 1 && col == m - 1) return println(length)
        for ((r, c) in listOf(row + 1 to col, row - 1 to col, row to col + 1, row to col - 1)) {
            if (r !in 0 until n || c !in 0 until m || rows[r][c] != '1') continue
            rows[r][c] = '0'
            queue.addLast(Triple(r, c, length + 1))
        }
    }
}
