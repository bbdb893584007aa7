// Adds distances as floats, which lose whole numbers beyond 16,777,216.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

class Main {
  static void measure(int[][] tree, float[] distance, int vertex, int parent) {
    for (int i = 0; i < tree[vertex].length; i += 2) {
      int next = tree[vertex][i];
      if (next == parent) continue;
      distance[next] = distance[vertex] + tree[vertex][i + 1];
      measure(tree, distance, next, vertex);
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int n = Integer.parseInt(in.readLine());
    int[][] tree = new int[n + 1][]; // neighbour, length, neighbour, length, ...
    for (int i = 0; i < n; i++) {
      StringTokenizer line = new StringTokenizer(in.readLine());
      int vertex = Integer.parseInt(line.nextToken());
      tree[vertex] = new int[line.countTokens() - 1];
      for (int j = 0; j < tree[vertex].length; j++) {
        tree[vertex][j] = Integer.parseInt(line.nextToken());
      }
    }

    float[] distance = new float[n + 1];
    int farthest = 1;
    for (int search = 0; search < 2; search++) {
      distance[farthest] = 0;
      measure(tree, distance, farthest, 0);
      for (int vertex = 1; vertex <= n; vertex++) {
        if (distance[vertex] > distance[farthest]) farthest = vertex;
      }
    }
    System.out.println((int) distance[farthest]);
  }
}
