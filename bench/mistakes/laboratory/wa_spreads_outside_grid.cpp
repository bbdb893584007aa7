// The bounds test lets the virus into row N and column M, so it walks round the outside.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

typedef vector<vector<int>> Grid;
int N, M, answer;

void infect(Grid& g, int r, int c) {
    if (r < 0 || c < 0 || r > N || c > M) return;
    if (g[r][c] == 1 || g[r][c] == 3) return;
    g[r][c] = 3;
    infect(g, r + 1, c);
    infect(g, r - 1, c);
    infect(g, r, c + 1);
    infect(g, r, c - 1);
}

int safeArea(Grid g) {
    for (int r = 0; r < N; r++)
        for (int c = 0; c < M; c++)
            if (g[r][c] == 2) infect(g, r, c);
    int total = 0;
    for (int r = 0; r < N; r++) total += count(g[r].begin(), g[r].begin() + M, 0);
    return total;
}

void build(Grid& g, int from, int left) {
    if (left == 0) {
        answer = max(answer, safeArea(g));
        return;
    }
    for (int i = from; i < N * M; i++) {
        if (g[i / M][i % M] != 0) continue;
        g[i / M][i % M] = 1;
        build(g, i + 1, left - 1);
        g[i / M][i % M] = 0;
    }
}

int main() {
    cin >> N >> M;
    Grid g(10, vector<int>(10));
    for (int r = 0; r < N; r++)
        for (int c = 0; c < M; c++) cin >> g[r][c];
    build(g, 0, 3);
    cout << answer << endl;
}
