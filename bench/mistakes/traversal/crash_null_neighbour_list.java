// A vertex with no edge has no entry in the map, so its neighbour list is null.
import java.util.*;

class Main {
    static Map<Integer, TreeSet<Integer>> graph = new HashMap<>();
    static Set<Integer> seen = new HashSet<>();
    static StringBuilder sb = new StringBuilder();

    static void dfs(int v) {
        seen.add(v);
        sb.append(v).append(' ');
        for (int next : graph.get(v)) { // fails here
            if (!seen.contains(next)) dfs(next);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt(), m = sc.nextInt(), start = sc.nextInt();
        for (int i = 0; i < m; i++) {
            int a = sc.nextInt(), b = sc.nextInt();
            graph.computeIfAbsent(a, x -> new TreeSet<>()).add(b);
            graph.computeIfAbsent(b, x -> new TreeSet<>()).add(a);
        }
        dfs(start);
        sb.append('\n');
        seen.clear();
        seen.add(start);
        Deque<Integer> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            int v = queue.poll();
            sb.append(v).append(' ');
            for (int next : graph.get(v)) {
                if (seen.add(next)) queue.add(next);
            }
        }
        System.out.println(sb);
    }
}
