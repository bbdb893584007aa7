using System;
using System.Collections.Generic;

class Program {
    static void Main() {
        string[] sizes = Console.ReadLine().Split(' ');
        int n = int.Parse(sizes[0]), m = int.Parse(sizes[1]);
        var rows = new char[n][];
        for (int i = 0; i < n; i++) rows[i] = Console.ReadLine().ToCharArray();
        var queue = new Queue<(int, int, int)>();
        queue.Enqueue((0, 0, 1));
        while (true) {
            var (row, col, length) = queue.Dequeue();
            if (row == n - 1 && col == m - 1) {
                Console.WriteLine(length);
                return;
            }
            foreach (var (r, c) in new[] {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}) {
                if (r < 0 || r >= n || c < 0 || c >= m || rows[r][c] != '1') continue;
                rows[r][c] = '0';
                queue.Enqueue((r, c, length + 1));
            }
        }
    }
}
