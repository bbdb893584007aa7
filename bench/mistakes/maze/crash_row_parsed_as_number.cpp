// Each row is converted with stoull, which throws when it has more than 64 binary digits.
#include <bits/stdc++.h>
using namespace std;

int n, m, d[100][100];
bool open_cell[100][100];

int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++) {
        string line;
        cin >> line;
        unsigned long long bits = stoull(line, nullptr, 2); // fails here
        for (int j = m - 1; j >= 0; j--) {
            open_cell[i][j] = bits & 1;
            bits >>= 1;
        }
    }
    queue<array<int, 2>> q;
    q.push({0, 0});
    d[0][0] = 1;
    while (q.size()) {
        auto [y, x] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int ny = y + "0121"[k] - '1', nx = x + "1210"[k] - '1';
            if (ny < 0 || nx < 0 || ny >= n || nx >= m) continue;
            if (!open_cell[ny][nx] || d[ny][nx]) continue;
            d[ny][nx] = d[y][x] + 1;
            q.push({ny, nx});
        }
    }
    cout << d[n - 1][m - 1] << "\n";
}
