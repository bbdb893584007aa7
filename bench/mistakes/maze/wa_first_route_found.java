// A depth-first search that never revisits a cell finds some route, not the shortest.
import java.util.Scanner;

class Main {
    static int n, m, best = Integer.MAX_VALUE;
    static char[][] map;
    static boolean[][] visited;
    static int[] dr = {1, 0, -1, 0};
    static int[] dc = {0, 1, 0, -1};

    static void go(int r, int c, int count) {
        if (r == n - 1 && c == m - 1) {
            best = Math.min(best, count);
            return;
        }
        visited[r][c] = true;
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            if (map[nr][nc] == '1' && !visited[nr][nc]) go(nr, nc, count + 1);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        n = sc.nextInt();
        m = sc.nextInt();
        map = new char[n][];
        visited = new boolean[n][m];
        for (int i = 0; i < n; i++) map[i] = sc.next().toCharArray();
        go(0, 0, 1);
        System.out.println(best);
    }
}
