#include <cstdio>
#include <queue>
#include <algorithm>
using namespace std;

struct Pos {
    int y, x, t;
};

int N, M;
char board[110][110];
bool chk[110][110];
const int dy[] = {-1, 1, 0, 0};
const int dx[] = {0, 0, -1, 1};

int bfs() {
    queue<Pos> q;
    q.push({0, 0, 1});
    chk[0][0] = true;
    while (!q.empty()) {
        Pos cur = q.front(); q.pop();
        for (int i = 0; i < 4; i++) {
            int ny = cur.y + dy[i];
            int nx = cur.x + dx[i];
            if (ny < 0 || nx < 0 || ny > N - 1 || nx > M - 1) continue;
            if (ny == N - 1 && nx == M - 1) return cur.t + 1;
            if (!chk[ny][nx] && board[ny][nx] == '1') {
                chk[ny][nx] = true;
                q.push({ny, nx, cur.t + 1});
            }
        }
    }
    return 0;
}

int main() {
    scanf("%d %d", &N, &M);
    for (int i = 0; i < N; i++) scanf(" %s", board[i]);
    printf("%d\n", bfs());
    return 0;
}
