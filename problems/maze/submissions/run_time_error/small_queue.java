// Has room in the queue for 1,000 cells, and 10,000 may pass through it.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

class Main {
  static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer sizes = new StringTokenizer(in.readLine());
    int n = Integer.parseInt(sizes.nextToken());
    int m = Integer.parseInt(sizes.nextToken());
    boolean[][] open = new boolean[n + 2][m + 2];
    for (int row = 1; row <= n; row++) {
      String line = in.readLine();
      for (int col = 1; col <= m; col++) open[row][col] = line.charAt(col - 1) == '1';
    }

    int[][] length = new int[n + 2][m + 2];
    int[][] queue = new int[1000][];
    int tail = 0;
    length[1][1] = 1;
    queue[tail++] = new int[] {1, 1};
    for (int head = 0; head < tail; head++) {
      int[] here = queue[head];
      for (int[] step : STEPS) {
        int row = here[0] + step[0];
        int col = here[1] + step[1];
        if (!open[row][col] || length[row][col] != 0) continue;
        length[row][col] = length[here[0]][here[1]] + 1;
        queue[tail++] = new int[] {row, col};
      }
    }
    System.out.println(length[n][m]);
  }
}
