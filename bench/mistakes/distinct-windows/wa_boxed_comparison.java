// Integer objects are compared with !=, which tells equal values above 127 apart.
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int n = Integer.parseInt(st.nextToken());
        int k = Integer.parseInt(st.nextToken());
        Integer[] a = new Integer[n];
        Integer[] order = new Integer[n];
        st = new StringTokenizer(br.readLine());
        for (int i = 0; i < n; i++) {
            a[i] = Integer.parseInt(st.nextToken());
            order[i] = i;
        }
        Arrays.sort(order, (x, y) -> Integer.compare(a[x], a[y]));
        int[] id = new int[n];
        int next = 0;
        for (int i = 1; i < n; i++) {
            if (a[order[i]] != a[order[i - 1]]) next++;
            id[order[i]] = next;
        }
        int[] count = new int[n];
        int distinct = 0;
        long sum = 0;
        for (int i = 0; i < n; i++) {
            if (count[id[i]]++ == 0) distinct++;
            if (i >= k && --count[id[i - k]] == 0) distinct--;
            if (i >= k - 1) sum += distinct;
        }
        System.out.println(sum);
    }
}
