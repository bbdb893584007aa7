import java.io.*;
import java.util.*;

public class Main {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    static StringBuilder sb = new StringBuilder();

    static int N, M;
    static String[] a;
    static int[][] dist;
    static boolean[][] visit;
    static int[][] dir = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    static void input() throws IOException {
        String[] nm = br.readLine().split(" ");
        N = Integer.parseInt(nm[0]);
        M = Integer.parseInt(nm[1]);
        a = new String[N];
        for (int i = 0; i < N; i++) a[i] = br.readLine();
        visit = new boolean[N][M];
        dist = new int[N][M];
    }

    // (sx, sy) 에서 모든 칸까지의 최단 거리
    static void bfs(int sx, int sy) {
        Queue<int[]> que = new ArrayDeque<>();
        que.add(new int[]{sx, sy});
        dist[sx][sy] = 1;
        visit[sx][sy] = true;

        while (!que.isEmpty()) {
            int[] cur = que.poll();
            int x = cur[0], y = cur[1];
            for (int[] d : dir) {
                int nx = x + d[0], ny = y + d[1];
                if (nx < 0 || ny < 0 || nx >= N || ny >= M) continue;  // 지도 밖
                if (a[nx].charAt(ny) == '0') continue;  // 벽
                if (visit[nx][ny]) continue;  // 이미 방문
                visit[nx][ny] = true;
                dist[nx][ny] = dist[x][y] + 1;
                que.add(new int[]{nx, ny});
            }
        }
    }

    static void pro() {
        bfs(0, 0);
        sb.append(dist[N - 1][M - 1]).append('\n');
        System.out.print(sb);
    }

    public static void main(String[] args) throws IOException {
        input();
        pro();
    }
}
