#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

class Position {
public:
    int r, c;
    Position(int row, int col) : r(row), c(col) {}
};

class Maze {
private:
    int n, m;
    vector<string> cells;
    vector<vector<int>> steps;

    bool canGo(int r, int c) {
        if (r < 0 || r >= n) return false;
        if (c < 0 || c >= m) return false;
        return cells[r][c] == '1' && steps[r][c] == 0;
    }

public:
    void load() {
        cin >> n >> m;
        cells.resize(n);
        steps.assign(n, vector<int>(m));
        for (int i = 0; i < n; i++) {
            cin >> cells[i];
        }
    }

    int escape() {
        int offsetR[4] = {-1, 1, 0, 0};
        int offsetC[4] = {0, 0, -1, 1};
        queue<Position> q;
        q.push(Position(0, 0));
        steps[0][0] = 1;
        while (!q.empty()) {
            Position here = q.front();
            q.pop();
            for (int i = 0; i < 4; i++) {
                Position there(here.r + offsetR[i], here.c + offsetC[i]);
                if (canGo(there.r, there.c)) {
                    steps[there.r][there.c] = steps[here.r][here.c] + 1;
                    q.push(there);
                }
            }
        }
        return steps[n - 1][m - 1];
    }
};

int main() {
    Maze maze;
    maze.load();
    cout << maze.escape() << endl;
    return 0;
}
