// Distances are kept in unsigned char, which wraps after 255.
#include <cstdio>
#include <queue>
using namespace std;

struct Pos { int r, c; };

char maze[103][103];
unsigned char steps[103][103];

int main() {
    int N, M;
    scanf("%d %d", &N, &M);
    for (int r = 1; r <= N; r++) scanf("%s", &maze[r][1]);

    queue<Pos> q;
    q.push({1, 1});
    maze[1][1] = '0';
    steps[1][1] = 1;
    while (!q.empty()) {
        Pos p = q.front();
        q.pop();
        Pos around[4] = {{p.r - 1, p.c}, {p.r + 1, p.c}, {p.r, p.c - 1}, {p.r, p.c + 1}};
        for (Pos t : around) {
            if (maze[t.r][t.c] == '1') {
                maze[t.r][t.c] = '0';
                steps[t.r][t.c] = steps[p.r][p.c] + 1;
                q.push(t);
            }
        }
    }
    printf("%d\n", steps[N][M]);
    return 0;
}
