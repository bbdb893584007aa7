// Values index an array of a million counters, but they go up to a billion.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

class Main {
    static int[] count = new int[1000001];
    static int distinct;

    static void enter(int value) {
        if (count[value] == 0) distinct++; // fails here
        count[value]++;
    }

    static void leave(int value) {
        count[value]--;
        if (count[value] == 0) distinct--;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int k = Integer.parseInt(reader.readLine().split(" ")[1]);
        int[] a = Arrays.stream(reader.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
        long total = 0;
        for (int i = 0; i < a.length; i++) {
            enter(a[i]);
            if (i >= k) leave(a[i - k]);
            if (i + 1 >= k) total += distinct;
        }
        System.out.println(total);
    }
}
