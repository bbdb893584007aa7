// The matrix counts edges but is compared with 1, so a repeated edge disappears.
#include <stdio.h>

int map[1001][1001], seen1[1001], seen2[1001], queue[1001];
int n, m, v;

void dfs(int x) {
    seen1[x] = 1;
    printf("%d ", x);
    for (int i = 1; i <= n; i++)
        if (map[x][i] == 1 && !seen1[i]) dfs(i);
}

void bfs(int x) {
    int front = 0, rear = 0;
    queue[rear++] = x;
    seen2[x] = 1;
    while (front < rear) {
        x = queue[front++];
        printf("%d ", x);
        for (int i = 1; i <= n; i++) {
            if (map[x][i] == 1 && !seen2[i]) {
                seen2[i] = 1;
                queue[rear++] = i;
            }
        }
    }
}

int main(void) {
    scanf("%d %d %d", &n, &m, &v);
    for (int i = 0; i < m; i++) {
        int a, b;
        scanf("%d %d", &a, &b);
        map[a][b]++;
        map[b][a]++;
    }
    dfs(v);
    printf("\n");
    bfs(v);
    printf("\n");
    return 0;
}
