#include <stdio.h>
#include <stdlib.h>

#define SIZE 10001

typedef struct {
	int r;
	int c;
	int d;
} element;

element data[SIZE];
int front = -1, rear = -1;
int maze[101][101];
int dr[4] = { -1, 0, 1, 0 };
int dc[4] = { 0, 1, 0, -1 };

int is_empty() {
	return front == rear;
}

void push(int r, int c, int d) {
	rear = (rear + 1) % SIZE;
	data[rear].r = r;
	data[rear].c = c;
	data[rear].d = d;
}

element pop() {
	front = (front + 1) % SIZE;
	return data[front];
}

int main() {
	int N, M;
	int i, j;
	scanf("%d %d", &N, &M);
	for (i = 0; i < N; i++) {
		for (j = 0; j < M; j++) {
			scanf("%1d", &maze[i][j]);
		}
	}

	push(0, 0, 1);
	maze[0][0] = 0;
	while (!is_empty()) {
		element e = pop();
		if (e.r == N - 1 && e.c == M - 1) {
			printf("%d", e.d);
			break;
		}
		for (i = 0; i < 4; i++) {
			int r = e.r + dr[i];
			int c = e.c + dc[i];
			if (r >= 0 && r < N && c >= 0 && c < M && maze[r][c]) {
				maze[r][c] = 0; // 지나간 길은 벽으로
				push(r, c, e.d + 1);
			}
		}
	}
	return 0;
}
