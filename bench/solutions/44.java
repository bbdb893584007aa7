import java.util.LinkedList;
import java.util.Queue;
import java.util.Scanner;

public class Main {

	static int arr[][] = new int[102][102];
	static int count[][] = new int[102][102];
	static int dx[] = {0,0,1,-1};
	static int dy[] = {1,-1,0,0};

	public static void main(String[] args) {
		// TODO Auto-generated method stub
		Scanner scan = new Scanner(System.in);
		int n = scan.nextInt();
		int m = scan.nextInt();
		scan.nextLine();

		for(int i=1; i<=n; i++) {
			String[] temp = scan.nextLine().split("");
			for(int j=1; j<=m; j++) {
				arr[i][j] = Integer.parseInt(temp[j-1]);
			}
		}

		Queue<Integer> qx = new LinkedList<Integer>();
		Queue<Integer> qy = new LinkedList<Integer>();
		qx.add(1);
		qy.add(1);
		count[1][1] = 1;

		while(!qx.isEmpty()) {
			int x = qx.remove();
			int y = qy.remove();

			for(int i=0; i<4; i++) {
				int tx = x + dx[i];
				int ty = y + dy[i];

				if(arr[tx][ty]==1 && count[tx][ty]==0) {
					qx.add(tx);
					qy.add(ty);
					count[tx][ty] = count[x][y]+1;
				}
			}
		}

		System.out.print(count[n][m]);
	}

}
