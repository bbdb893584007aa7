// A town's queued flag is never cleared, so a later improvement is not passed on.
import java.io.*;
import java.util.*;

class Main {
    static StreamTokenizer st = new StreamTokenizer(new BufferedInputStream(System.in));

    static int nextInt() throws IOException {
        st.nextToken();
        return (int) st.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), m = nextInt();
        List<List<int[]>> roads = new ArrayList<>();
        for (int i = 0; i <= n; i++) roads.add(new ArrayList<>());
        for (int i = 0; i < m; i++) {
            int u = nextInt(), v = nextInt(), w = nextInt();
            roads.get(u).add(new int[] {v, w});
        }
        long[] dist = new long[n + 1];
        Arrays.fill(dist, Long.MAX_VALUE);
        boolean[] queued = new boolean[n + 1];
        Queue<Integer> queue = new LinkedList<>();
        dist[1] = 0;
        queue.offer(1);
        queued[1] = true;
        while (!queue.isEmpty()) {
            int u = queue.poll();
            for (int[] road : roads.get(u)) {
                int v = road[0];
                if (dist[u] + road[1] >= dist[v]) continue;
                dist[v] = dist[u] + road[1];
                if (!queued[v]) {
                    queued[v] = true;
                    queue.offer(v);
                }
            }
        }
        System.out.println(dist[n] == Long.MAX_VALUE ? -1 : dist[n]);
    }
}
