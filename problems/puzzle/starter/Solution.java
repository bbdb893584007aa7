class Solution {
    public int solution(int[][] game_board, int[][] table) {
        return 0;
    }
}
