// A used piece is removed from the list that the loop is iterating over.
import java.util.*;

class Solution {
    public int solution(int[][] game_board, int[][] table) {
        List<List<int[]>> pieces = find(table, 1);
        List<String> holes = new ArrayList<>();
        for (List<int[]> hole : find(game_board, 0)) holes.add(key(hole));
        int answer = 0;
        for (List<int[]> piece : pieces) { // fails here
            for (int turn = 0; turn < 4; turn++) {
                if (holes.remove(key(piece))) {
                    answer += piece.size();
                    pieces.remove(piece);
                    break;
                }
                piece.replaceAll(p -> new int[] {p[1], -p[0]});
            }
        }
        return answer;
    }

    String key(List<int[]> cells) {
        cells.sort((a, b) -> a[0] != b[0] ? a[0] - b[0] : a[1] - b[1]);
        int[] first = cells.get(0);
        String text = "";
        for (int[] p : cells) text += (p[0] - first[0]) + "," + (p[1] - first[1]) + ";";
        return text;
    }

    List<List<int[]>> find(int[][] grid, int value) {
        List<List<int[]>> all = new ArrayList<>();
        for (int i = 0; i < grid.length * grid.length; i++) {
            List<int[]> cells = new ArrayList<>();
            fill(grid, i / grid.length, i % grid.length, value, cells);
            if (!cells.isEmpty()) all.add(cells);
        }
        return all;
    }

    void fill(int[][] grid, int r, int c, int value, List<int[]> cells) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid.length || grid[r][c] != value) return;
        grid[r][c] = -1;
        cells.add(new int[] {r, c});
        fill(grid, r + 1, c, value, cells);
        fill(grid, r - 1, c, value, cells);
        fill(grid, r, c + 1, value, cells);
        fill(grid, r, c - 1, value, cells);
    }
}
