#include<iostream>
#include<queue>
#include<string>
using namespace std;

int row, col;
string input[100];
int visited[100][100];
int x_dir[4] = { -1,1,0,0 };
int y_dir[4] = { 0,0,-1,1 };
queue<pair<int, int> > q;

void bfs(int start_x, int start_y) {
	visited[start_x][start_y] = 1; //시작 위치도 센다
	q.push(make_pair(start_x, start_y));

	while (!q.empty()) {
		int x = q.front().first;
		int y = q.front().second;

		q.pop();

		//상하좌우 확인
		for (int i = 0; i < 4; ++i) {
			int x_new = x + x_dir[i];
			int y_new = y + y_dir[i];

			if ((0 <= x_new && x_new < row) && (0 <= y_new && y_new < col)
				&& !visited[x_new][y_new] && input[x_new][y_new] == '1') {
				q.push(make_pair(x_new, y_new));
				visited[x_new][y_new] = visited[x][y] + 1;
			}
		}
	}
}

int main() {
	cin >> row >> col;

	for (int i = 0; i < row; ++i)
		cin >> input[i];

	bfs(0, 0);

	cout << visited[row - 1][col - 1];
}
