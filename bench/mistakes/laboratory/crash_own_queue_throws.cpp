// The queue holds 32 cells and never reuses a slot, so push throws an exception that nothing catches.
#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <vector>

class Queue {
    int data[32];
    int head = 0, tail = 0;

public:
    void push(int value) {
        if (tail == 32) throw std::overflow_error("queue is full"); // fails here
        data[tail++] = value;
    }
    int pop() { return data[head++]; }
    bool empty() const { return head == tail; }
};

int cleanCells(std::vector<int> g, int n, int m) {
    const int dy[] = {1, -1, 0, 0}, dx[] = {0, 0, 1, -1};
    Queue q;
    for (int i = 0; i < n * m; ++i)
        if (g[i] == 2) q.push(i);
    while (!q.empty()) {
        int at = q.pop();
        for (int d = 0; d < 4; ++d) {
            int y = at / m + dy[d], x = at % m + dx[d];
            if (y < 0 || x < 0 || y >= n || x >= m || g[y * m + x] != 0) continue;
            g[y * m + x] = 2;
            q.push(y * m + x);
        }
    }
    return std::count(g.begin(), g.end(), 0);
}

int main() {
    int n, m, best = 0;
    std::cin >> n >> m;
    std::vector<int> g(n * m);
    for (int& cell : g) std::cin >> cell;
    for (int a = 0; a < n * m; ++a)
        for (int b = a + 1; b < n * m; ++b)
            for (int c = b + 1; c < n * m; ++c) {
                if (g[a] || g[b] || g[c]) continue;
                g[a] = g[b] = g[c] = 1;
                best = std::max(best, cleanCells(g, n, m));
                g[a] = g[b] = g[c] = 0;
            }
    std::cout << best << '\n';
}
