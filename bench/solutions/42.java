import java.util.*;

class Point {
    int x;
    int y;

    Point(int x, int y) {
        this.x = x;
        this.y = y;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int m = sc.nextInt();
        char[][] maze = new char[n][];
        for (int i = 0; i < n; i++) {
            maze[i] = sc.next().toCharArray();
        }

        int[] dx = {1, 0, -1, 0};
        int[] dy = {0, 1, 0, -1};
        int[][] dist = new int[n][m];
        Queue<Point> queue = new LinkedList<Point>();
        queue.offer(new Point(0, 0));
        dist[0][0] = 1;

        while (!queue.isEmpty()) {
            Point p = queue.poll();
            for (int k = 0; k < 4; k++) {
                int nx = p.x + dx[k];
                int ny = p.y + dy[k];
                if (nx >= 0 && nx < n && ny >= 0 && ny < m) {
                    if (maze[nx][ny] == '1' && dist[nx][ny] == 0) {
                        dist[nx][ny] = dist[p.x][p.y] + 1;
                        queue.offer(new Point(nx, ny));
                    }
                }
            }
        }
        System.out.println(dist[n - 1][m - 1]);
        sc.close();
    }
}
