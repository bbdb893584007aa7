#include <iostream>
#include <queue>
#include <vector>
#include <tuple>
using namespace std;

const int INF = 987654321;
int N, M;
vector<string> field;
int cost[100][100];
int dy[4] = { 0, 0, -1, 1 };
int dx[4] = { -1, 1, 0, 0 };

// 다익스트라 연습
int dijkstra() {
	priority_queue<tuple<int, int, int>> pq;
	cost[0][0] = 1;
	pq.push(make_tuple(-1, 0, 0));

	while (!pq.empty()) {
		int w = -get<0>(pq.top());
		int y = get<1>(pq.top());
		int x = get<2>(pq.top());
		pq.pop();
		if (cost[y][x] < w) continue;

		for (int i = 0; i < 4; i++) {
			int ty = y + dy[i];
			int tx = x + dx[i];
			if (ty < 0 || tx < 0 || ty >= N || tx >= M) continue;
			if (field[ty][tx] == '1' && cost[ty][tx] > w + 1) {
				cost[ty][tx] = w + 1;
				pq.push(make_tuple(-(w + 1), ty, tx));
			}
		}
	}
	return cost[N - 1][M - 1];
}

int main() {
	cin >> N >> M;
	for (int i = 0; i < N; i++) {
		string line;
		cin >> line;
		field.push_back(line);
		for (int j = 0; j < M; j++) cost[i][j] = INF;
	}
	cout << dijkstra();
	return 0;
}
