// A do-while loop reads the first road of a town that has none.
#include <stdio.h>
#include <stdlib.h>
#define MAX 100001

typedef struct Road {
    int to, toll;
    struct Road *next;
} Road;

Road *head[MAX];
long long dist[MAX];
int ring[MAX], waiting[MAX];

int main(void) {
    int n, m, front = 0, back = 0;
    scanf("%d %d", &n, &m);
    while (m--) {
        int from;
        Road *r = malloc(sizeof(Road));
        scanf("%d %d %d", &from, &r->to, &r->toll);
        r->next = head[from];
        head[from] = r;
    }
    for (int i = 2; i <= n; i++) dist[i] = -1;
    ring[back++] = 1;
    while (front != back) {
        int u = ring[front];
        front = (front + 1) % MAX;
        waiting[u] = 0;
        Road *r = head[u];
        do {
            int v = r->to; // fails here
            if (dist[v] < 0 || dist[u] + r->toll < dist[v]) {
                dist[v] = dist[u] + r->toll;
                if (!waiting[v]) {
                    waiting[v] = 1;
                    ring[back] = v;
                    back = (back + 1) % MAX;
                }
            }
            r = r->next;
        } while (r != NULL);
    }
    printf("%lld\n", dist[n]);
    return 0;
}
