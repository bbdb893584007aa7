#include <stdio.h>

char miro[105][105];
int step[105][105];
int qx[10005], qy[10005];
int head = 0, tail = 0;

void enqueue(int x, int y, int s)
{
    qx[tail] = x;
    qy[tail] = y;
    tail++;
    step[x][y] = s;
}

int main(void)
{
    int n, m, i;
    int x, y;

    scanf("%d%d", &n, &m);
    for (i = 0; i < n; i++)
        scanf("%s", miro[i]);

    enqueue(0, 0, 1);
    while (head < tail) {
        x = qx[head];
        y = qy[head];
        head++;

        /* up */
        if (x > 0 && miro[x-1][y] == '1' && step[x-1][y] == 0)
            enqueue(x-1, y, step[x][y] + 1);
        /* down */
        if (x < n-1 && miro[x+1][y] == '1' && step[x+1][y] == 0)
            enqueue(x+1, y, step[x][y] + 1);
        /* left */
        if (y > 0 && miro[x][y-1] == '1' && step[x][y-1] == 0)
            enqueue(x, y-1, step[x][y] + 1);
        /* right */
        if (y < m-1 && miro[x][y+1] == '1' && step[x][y+1] == 0)
            enqueue(x, y+1, step[x][y] + 1);
    }

    printf("%d\n", step[n-1][m-1]);
    return 0;
}
