import java.io.*;
import java.util.*;

public class Main {

    static class Node {
        int r, c, cnt;

        public Node(int r, int c, int cnt) {
            this.r = r;
            this.c = c;
            this.cnt = cnt;
        }
    }

    static int R, C;
    static char[][] board;
    static int[][] deltas = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer tokens = new StringTokenizer(in.readLine(), " ");
        R = Integer.parseInt(tokens.nextToken());
        C = Integer.parseInt(tokens.nextToken());
        board = new char[R][C];
        for (int r = 0; r < R; r++) {
            board[r] = in.readLine().toCharArray();
        } // 입력 완료

        System.out.println(bfs());
    }

    private static int bfs() {
        Queue<Node> q = new ArrayDeque<>();
        boolean[][] v = new boolean[R][C];
        q.offer(new Node(0, 0, 1));
        v[0][0] = true;

        while (!q.isEmpty()) {
            Node cur = q.poll();
            if (cur.r == R - 1 && cur.c == C - 1) return cur.cnt;

            // 사방 탐색
            for (int d = 0; d < 4; d++) {
                int nr = cur.r + deltas[d][0];
                int nc = cur.c + deltas[d][1];
                if (isIn(nr, nc) && !v[nr][nc] && board[nr][nc] == '1') {
                    v[nr][nc] = true;
                    q.offer(new Node(nr, nc, cur.cnt + 1));
                }
            }
        }
        return -1;
    }

    private static boolean isIn(int r, int c) {
        return 0 <= r && r < R && 0 <= c && c < C;
    }
}
