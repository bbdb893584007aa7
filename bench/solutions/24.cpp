#include <iostream>
#include <queue>
using namespace std;

int main() {
	int n, m;
	char miro[100][100];
	int num[100][100] = { 0 };
	queue<int> xq;
	queue<int> yq;

	cin >> n >> m;
	for (int i = 0; i < n; i++) {
		for (int j = 0; j < m; j++) {
			cin >> miro[i][j];
		}
	}

	xq.push(0);
	yq.push(0);
	num[0][0] = 1;

	while (xq.empty() == false) {
		int x = xq.front();
		int y = yq.front();
		xq.pop();
		yq.pop();

		//오른쪽
		if (x + 1 < m && miro[y][x + 1] == '1' && num[y][x + 1] == 0) {
			num[y][x + 1] = num[y][x] + 1;
			xq.push(x + 1);
			yq.push(y);
		}
		//아래
		if (y + 1 < n && miro[y + 1][x] == '1' && num[y + 1][x] == 0) {
			num[y + 1][x] = num[y][x] + 1;
			xq.push(x);
			yq.push(y + 1);
		}
		//왼쪽
		if (x - 1 >= 0 && miro[y][x - 1] == '1' && num[y][x - 1] == 0) {
			num[y][x - 1] = num[y][x] + 1;
			xq.push(x - 1);
			yq.push(y);
		}
		//위
		if (y - 1 >= 0 && miro[y - 1][x] == '1' && num[y - 1][x] == 0) {
			num[y - 1][x] = num[y][x] + 1;
			xq.push(x);
			yq.push(y - 1);
		}
	}

	cout << num[n - 1][m - 1] << endl;

	return 0;
}
