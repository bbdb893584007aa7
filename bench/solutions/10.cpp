#include <iostream>
#include <queue>
#include <string>
using namespace std;

string maze[100];
bool visit_[100][100] = { false, };
int moveX[4] = { 0, 1, 0, -1 };
int moveY[4] = { 1, 0, -1, 0 };

int main()
{
	int N, M;
	int answer = 0;
	bool found = false;
	queue<pair<int, int>> q;

	cin >> N >> M;
	for (int i = 0; i < N; i++)
	{
		cin >> maze[i];
	}

	q.push(pair<int, int>(0, 0));
	visit_[0][0] = true;

	// one round = one step
	while (!found)
	{
		int qSize = q.size();
		answer++;
		for (int i = 0; i < qSize; i++)
		{
			int curY = q.front().first;
			int curX = q.front().second;
			q.pop();
			if (curY == N - 1 && curX == M - 1)
			{
				found = true;
				break;
			}
			for (int j = 0; j < 4; j++)
			{
				int nextY = curY + moveY[j];
				int nextX = curX + moveX[j];
				if (nextY >= 0 && nextY < N && nextX >= 0 && nextX < M)
				{
					if (visit_[nextY][nextX] == false && maze[nextY][nextX] == '1')
					{
						q.push(pair<int, int>(nextY, nextX));
						visit_[nextY][nextX] = true;
					}
				}
			}
		}
	}

	cout << answer << endl;
	return 0;
}
