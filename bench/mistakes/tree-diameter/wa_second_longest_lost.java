// A new longest branch overwrites the old one without moving it to second place.
import java.io.*;
import java.util.*;

class Main {
    static List<List<int[]>> tree = new ArrayList<>();
    static int answer = 0;

    static int depth(int node, int parent) {
        int first = 0, second = 0;
        for (int[] edge : tree.get(node)) {
            if (edge[0] == parent) continue;
            int d = depth(edge[0], node) + edge[1];
            if (d > first) {
                first = d;
            } else if (d > second) {
                second = d;
            }
        }
        answer = Math.max(answer, first + second);
        return first;
    }

    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int v = Integer.parseInt(br.readLine().trim());
        for (int i = 0; i <= v; i++) tree.add(new ArrayList<>());
        for (int i = 0; i < v; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            int from = Integer.parseInt(st.nextToken());
            while (true) {
                int to = Integer.parseInt(st.nextToken());
                if (to == -1) break;
                tree.get(from).add(new int[] {to, Integer.parseInt(st.nextToken())});
            }
        }
        Thread worker = new Thread(null, () -> depth(1, 0), "dfs", 1 << 26);
        worker.start();
        worker.join();
        System.out.println(answer);
    }
}
