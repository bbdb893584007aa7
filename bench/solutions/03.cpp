#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <queue>

using namespace std;

int arr[100][100];
int n, m;
int dx[] = { 0, 0, 1, -1 };
int dy[] = { 1, -1, 0, 0 };

int main()
{
	scanf("%d %d", &n, &m);

	for (int i = 0; i < n; i++)
		for (int j = 0; j < m; j++)
			scanf("%1d", &arr[i][j]); // 한 자리씩 입력

	queue<pair<int, int>> q;
	q.push({ 0, 0 });

	while (!q.empty())
	{
		int x = q.front().first;
		int y = q.front().second;
		q.pop();

		for (int i = 0; i < 4; i++)
		{
			int nx = x + dx[i];
			int ny = y + dy[i];

			// 범위 밖이면 무시
			if (nx < 0 || ny < 0 || nx >= n || ny >= m)
				continue;

			// 처음 가는 칸이면 거리 기록
			if (arr[nx][ny] == 1)
			{
				arr[nx][ny] = arr[x][y] + 1;
				q.push({ nx, ny });
			}
		}
	}

	printf("%d\n", arr[n - 1][m - 1]);

	return 0;
}
