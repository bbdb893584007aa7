// Has room for vertices 0 to 99,999, and they are numbered up to 100,000.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

class Main {
  static void measure(int[][] tree, int[] distance, int vertex, int parent) {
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
    int[][] tree = new int[100000][]; // neighbour, length, neighbour, length, ...
    for (int i = 0; i < n; i++) {
      StringTokenizer line = new StringTokenizer(in.readLine());
      int vertex = Integer.parseInt(line.nextToken());
      tree[vertex] = new int[line.countTokens() - 1];
      for (int j = 0; j < tree[vertex].length; j++) {
        tree[vertex][j] = Integer.parseInt(line.nextToken());
      }
    }

    int[] distance = new int[n + 1];
    int farthest = 1;
    for (int search = 0; search < 2; search++) {
      distance[farthest] = 0;
      measure(tree, distance, farthest, 0);
      for (int vertex = 1; vertex <= n; vertex++) {
        if (distance[vertex] > distance[farthest]) farthest = vertex;
      }
    }
    System.out.println(distance[farthest]);
  }
}
