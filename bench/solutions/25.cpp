#include <iostream>
#include <queue>
#include <cstring>

#define endl "\n"
#define MAX 100
using namespace std;

int N, M, Answer;
int MAP[MAX][MAX];
int Dist[MAX][MAX];

int dx[] = { 0, 0, 1, -1 };
int dy[] = { 1, -1, 0, 0 };

void Input()
{
    cin >> N >> M;
    for (int i = 0; i < N; i++)
    {
        string Inp; cin >> Inp;
        for (int j = 0; j < Inp.length(); j++)
        {
            if (Inp[j] == '1') MAP[i][j] = 1;
            else MAP[i][j] = 0;
        }
    }
}

void Solution()
{
    memset(Dist, -1, sizeof(Dist));
    queue<pair<int, int>> Q;
    Q.push(make_pair(0, 0));
    Dist[0][0] = 1;

    while (Q.empty() == 0)
    {
        int x = Q.front().first;
        int y = Q.front().second;
        Q.pop();

        if (x == N - 1 && y == M - 1)
        {
            Answer = Dist[x][y];
            break;
        }

        for (int i = 0; i < 4; i++)
        {
            int nx = x + dx[i];
            int ny = y + dy[i];
            if (nx >= 0 && ny >= 0 && nx < N && ny < M && MAP[nx][ny] == 1 && Dist[nx][ny] == -1)
            {
                Dist[nx][ny] = Dist[x][y] + 1;
                Q.push(make_pair(nx, ny));
            }
        }
    }
}

void Output()
{
    cout << Answer << endl;
}

int main(void)
{
    ios::sync_with_stdio(false);
    cin.tie(NULL);

    //freopen("Input.txt", "r", stdin);
    Input();
    Solution();
    Output();

    return 0;
}
