// Sorts the lists of vertices 0 to N - 1, and leaves that of vertex N as it came.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

class Main {
  static void depthFirst(List<List<Integer>> graph, boolean[] seen, int vertex, StringBuilder out) {
    seen[vertex] = true;
    out.append(vertex).append(' ');
    for (int next : graph.get(vertex)) {
      if (!seen[next]) depthFirst(graph, seen, next, out);
    }
  }

  static void breadthFirst(List<List<Integer>> graph, int start, StringBuilder out) {
    boolean[] seen = new boolean[graph.size()];
    int[] queue = new int[graph.size()];
    int tail = 0;
    seen[start] = true;
    queue[tail++] = start;
    for (int head = 0; head < tail; head++) {
      out.append(queue[head]).append(' ');
      for (int next : graph.get(queue[head])) {
        if (seen[next]) continue;
        seen[next] = true;
        queue[tail++] = next;
      }
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer line = new StringTokenizer(in.readLine());
    int n = Integer.parseInt(line.nextToken());
    int m = Integer.parseInt(line.nextToken());
    int start = Integer.parseInt(line.nextToken());
    List<List<Integer>> graph = new ArrayList<>();
    for (int vertex = 0; vertex <= n; vertex++) graph.add(new ArrayList<>());
    for (int i = 0; i < m; i++) {
      line = new StringTokenizer(in.readLine());
      int a = Integer.parseInt(line.nextToken());
      int b = Integer.parseInt(line.nextToken());
      graph.get(a).add(b);
      graph.get(b).add(a);
    }
    for (int vertex = 0; vertex < n; vertex++) Collections.sort(graph.get(vertex));

    StringBuilder out = new StringBuilder();
    depthFirst(graph, new boolean[n + 1], start, out);
    out.append('\n');
    breadthFirst(graph, start, out);
    System.out.println(out);
  }
}
