/*
 * BOJ 2178
 * 최단거리 -> BFS (DFS는 시간초과)
 */
#include <iostream>
#include <queue>
#include <string>

using namespace std;

const int MAX = 100;

int N, M;
int maze[MAX][MAX];
bool visited[MAX][MAX];

typedef struct
{
    int y, x;
} Dir;

Dir moveDir[4] = { {1, 0}, {-1, 0}, {0, 1}, {0, -1} };

int BFS(int startY, int startX);

int main(void)
{
    cin >> N >> M;

    for (int i = 0; i < N; i++)
    {
        string temp;
        cin >> temp;
        for (int j = 0; j < M; j++)
            maze[i][j] = temp[j] - '0';
    }

    cout << BFS(0, 0) << endl;
    return 0;
}

int BFS(int startY, int startX)
{
    int result = 0;
    queue<pair<int, pair<int, int>>> q; // 거리, y, x
    q.push(make_pair(1, make_pair(startY, startX)));

    while (!q.empty())
    {
        int len = q.front().first;
        int y = q.front().second.first;
        int x = q.front().second.second;
        q.pop();

        if (visited[y][x])
            continue;
        visited[y][x] = true;

        // 도착
        if (y == N - 1 && x == M - 1)
        {
            result = len;
            break;
        }

        for (int i = 0; i < 4; i++)
        {
            int nextY = y + moveDir[i].y;
            int nextX = x + moveDir[i].x;

            if (0 <= nextY && nextY < N && 0 <= nextX && nextX < M)
                if (maze[nextY][nextX])
                    q.push(make_pair(len + 1, make_pair(nextY, nextX)));
        }
    }
    return result;
}
