// Two walls may land on the same cell, so fewer than three can be built.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        int[] lab = new int[n * m];
        for (int i = 0; i < n * m; i++) lab[i] = in.nextInt();
        int max = 0;
        for (int a = 0; a < n * m; a++) {
            for (int b = a; b < n * m; b++) {
                for (int c = b; c < n * m; c++) {
                    if (lab[a] != 0 || lab[b] != 0 || lab[c] != 0) continue;
                    int[] copy = lab.clone();
                    copy[a] = copy[b] = copy[c] = 1;
                    max = Math.max(max, clean(copy, n, m));
                }
            }
        }
        System.out.println(max);
    }

    static int clean(int[] g, int n, int m) {
        Queue<Integer> q = new ArrayDeque<>();
        for (int i = 0; i < g.length; i++) if (g[i] == 2) q.add(i);
        int[][] dirs = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        while (!q.isEmpty()) {
            int p = q.poll();
            for (int[] d : dirs) {
                int r = p / m + d[0], c = p % m + d[1];
                if (r >= 0 && r < n && c >= 0 && c < m && g[r * m + c] == 0) {
                    g[r * m + c] = 2;
                    q.add(r * m + c);
                }
            }
        }
        int count = 0;
        for (int cell : g) if (cell == 0) count++;
        return count;
    }
}
