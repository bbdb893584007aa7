// 2178 미로 탐색
#include <iostream>
#include <queue>
#define MAX 101
using namespace std;

int N, M;
char map_[MAX][MAX];
int check[MAX][MAX];
int dir[4][2] = { {1,0},{-1,0},{0,1},{0,-1} }; //하 상 우 좌

bool inRange(int r, int c) {
	return r >= 1 && r <= N && c >= 1 && c <= M;
}

void input() {
	cin >> N >> M;
	for (int i = 1; i <= N; i++) {
		for (int j = 1; j <= M; j++) {
			cin >> map_[i][j];
		}
	}
}

void BFS() {
	queue<pair<int, int>> que;
	check[1][1] = 1;
	que.push(make_pair(1, 1));

	while (!que.empty()) {
		pair<int, int> p = que.front();
		que.pop();
		for (int k = 0; k < 4; k++) {
			int nr = p.first + dir[k][0];
			int nc = p.second + dir[k][1];
			if (inRange(nr, nc) && map_[nr][nc] == '1' && check[nr][nc] == 0) {
				que.push(make_pair(nr, nc));
				check[nr][nc] = check[p.first][p.second] + 1; //이전 칸 + 1
			}
		}
	}
}

int main() {
	ios_base::sync_with_stdio(false);
	cin.tie(NULL);
	cout.tie(NULL);

	input();
	BFS();
	cout << check[N][M];
}
