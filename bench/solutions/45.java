import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.util.ArrayDeque;
import java.util.Deque;

public class Main {
    private static final int[] DY = {-1, 0, 1, 0};
    private static final int[] DX = {0, -1, 0, 1};

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        BufferedWriter writer = new BufferedWriter(new OutputStreamWriter(System.out));

        String[] sizes = reader.readLine().split(" ");
        int height = Integer.parseInt(sizes[0]);
        int width = Integer.parseInt(sizes[1]);

        boolean[][] passable = new boolean[height][width];
        for (int y = 0; y < height; y++) {
            String line = reader.readLine();
            for (int x = 0; x < width; x++) {
                passable[y][x] = line.charAt(x) == '1';
            }
        }

        writer.write(String.valueOf(search(passable, height, width)));
        writer.flush();
        writer.close();
    }

    /** Searches level by level, so the level is the length of the route. */
    private static int search(boolean[][] passable, int height, int width) {
        Deque<int[]> deque = new ArrayDeque<>();
        deque.addLast(new int[]{0, 0});
        passable[0][0] = false;
        int level = 0;

        while (!deque.isEmpty()) {
            level++;
            int size = deque.size();
            while (size-- > 0) {
                int[] current = deque.pollFirst();
                if (current[0] == height - 1 && current[1] == width - 1) {
                    return level;
                }
                for (int i = 0; i < DY.length; i++) {
                    int nextY = current[0] + DY[i];
                    int nextX = current[1] + DX[i];
                    if (nextY < 0 || nextY >= height || nextX < 0 || nextX >= width) {
                        continue;
                    }
                    if (passable[nextY][nextX]) {
                        passable[nextY][nextX] = false;
                        deque.addLast(new int[]{nextY, nextX});
                    }
                }
            }
        }
        return level;
    }
}
