// The search for the next wall resumes at the same column in every later row.
#include <stdio.h>
#include <string.h>

int n, m, best;
int lab[8][8], tmp[8][8];

void flow(int y, int x) {
    tmp[y][x] = 2;
    if (y > 0 && tmp[y - 1][x] == 0) flow(y - 1, x);
    if (x > 0 && tmp[y][x - 1] == 0) flow(y, x - 1);
    if (y < n - 1 && tmp[y + 1][x] == 0) flow(y + 1, x);
    if (x < m - 1 && tmp[y][x + 1] == 0) flow(y, x + 1);
}

void wall(int cnt, int y, int x) {
    int i, j, safe = 0;
    if (cnt == 3) {
        memcpy(tmp, lab, sizeof(lab));
        for (i = 0; i < n; i++)
            for (j = 0; j < m; j++)
                if (lab[i][j] == 2) flow(i, j);
        for (i = 0; i < n; i++)
            for (j = 0; j < m; j++)
                if (tmp[i][j] == 0) safe++;
        if (safe > best) best = safe;
        return;
    }
    for (i = y; i < n; i++) {
        for (j = x; j < m; j++) {
            if (lab[i][j] != 0) continue;
            lab[i][j] = 1;
            wall(cnt + 1, i, j);
            lab[i][j] = 0;
        }
    }
}

int main() {
    scanf("%d%d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &lab[i][j]);
    wall(0, 0, 0);
    printf("%d", best);
    return 0;
}
