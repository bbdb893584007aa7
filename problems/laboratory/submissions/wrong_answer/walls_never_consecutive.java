// Starts the third wall one cell late, so it never directly follows the second.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.StringTokenizer;

class Main {
  static final int WIDTH = 10;
  static final int[] STEPS = {1, -1, WIDTH, -WIDTH};

  /** Spreads the virus from a cell, and returns how many empty cells it takes. */
  static int spread(int[] lab, int cell) {
    int taken = 0;
    for (int step : STEPS) {
      if (lab[cell + step] != 0) continue;
      lab[cell + step] = 2;
      taken += 1 + spread(lab, cell + step);
    }
    return taken;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer line = new StringTokenizer(in.readLine());
    int n = Integer.parseInt(line.nextToken());
    int m = Integer.parseInt(line.nextToken());
    int[] lab = new int[WIDTH * WIDTH];
    Arrays.fill(lab, 1);
    int[] empty = new int[62];
    int[] viruses = new int[10];
    int emptyCount = 0;
    int virusCount = 0;
    for (int row = 1; row <= n; row++) {
      line = new StringTokenizer(in.readLine());
      for (int col = 1; col <= m; col++) {
        int cell = row * WIDTH + col;
        lab[cell] = Integer.parseInt(line.nextToken());
        if (lab[cell] == 0) empty[emptyCount++] = cell;
        if (lab[cell] == 2) viruses[virusCount++] = cell;
      }
    }

    int best = 0;
    for (int a = 0; a < emptyCount; a++) {
      for (int b = a + 1; b < emptyCount; b++) {
        for (int c = b + 2; c < emptyCount; c++) {
          int[] copy = lab.clone();
          copy[empty[a]] = copy[empty[b]] = copy[empty[c]] = 1;
          int clean = emptyCount - 3;
          for (int i = 0; i < virusCount; i++) clean -= spread(copy, viruses[i]);
          best = Math.max(best, clean);
        }
      }
    }
    System.out.println(best);
  }
}
