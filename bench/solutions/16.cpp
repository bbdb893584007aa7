#include <iostream>
#include <queue>
using namespace std;

int n, m, ans;
char arr[101][101];
bool vis[101][101];
int dx[4] = { 1,-1,0,0 };
int dy[4] = { 0,0,1,-1 };

void bfs() {
	queue<pair<pair<int, int>, int>> q;
	q.push({ {0,0},1 });
	vis[0][0] = 1;
	while (!q.empty()) {
		int x = q.front().first.first;
		int y = q.front().first.second;
		int cnt = q.front().second;
		q.pop();
		if (x == n - 1 && y == m - 1) {
			ans = cnt;
			return;
		}
		for (int i = 0; i < 4; i++) {
			int xx = x + dx[i];
			int yy = y + dy[i];
			if (xx < 0 || yy < 0 || xx >= n || yy >= m)continue;
			if (arr[xx][yy] == '1' && !vis[xx][yy]) {
				vis[xx][yy] = 1;
				q.push({ {xx,yy},cnt + 1 });
			}
		}
	}
}
int main() {
	ios::sync_with_stdio(0);
	cin.tie(0);
	cin >> n >> m;
	for (int i = 0; i < n; i++) {
		cin >> arr[i];
	}
	bfs();
	cout << ans;
}
