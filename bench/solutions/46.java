import java.util.*;
import java.io.*;

class Main {
    static int n, m;
    static int[][] board, dis;
    static int[] dx = {-1, 0, 1, 0};
    static int[] dy = {0, 1, 0, -1};

    static class Pair {
        int x, y;
        Pair(int x, int y){
            this.x = x;
            this.y = y;
        }
    }

    public void BFS(int x, int y){
        Queue<Pair> Q = new LinkedList<>();
        Q.offer(new Pair(x, y));
        board[x][y] = 0;
        dis[x][y] = 1;
        while(!Q.isEmpty()){
            Pair tmp = Q.poll();
            for(int i=0; i<4; i++){
                int nx = tmp.x + dx[i];
                int ny = tmp.y + dy[i];
                if(nx>=1 && nx<=n && ny>=1 && ny<=m && board[nx][ny]==1){
                    board[nx][ny] = 0; //방문 처리
                    Q.offer(new Pair(nx, ny));
                    dis[nx][ny] = dis[tmp.x][tmp.y] + 1;
                }
            }
        }
    }

    public static void main(String[] args) throws IOException {
        Main T = new Main();
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        n = Integer.parseInt(st.nextToken());
        m = Integer.parseInt(st.nextToken());
        board = new int[n+1][m+1];
        dis = new int[n+1][m+1];
        for(int i=1; i<=n; i++){
            String str = br.readLine();
            for(int j=1; j<=m; j++){
                board[i][j] = Character.getNumericValue(str.charAt(j-1));
            }
        }
        T.BFS(1, 1);
        System.out.println(dis[n][m]);
    }
}
