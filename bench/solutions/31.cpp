#include <array>
#include <iostream>
#include <map>
#include <queue>
#include <set>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;

    set<pair<int, int>> roads;
    for (int i = 1; i <= n; i++) {
        string line;
        cin >> line;
        for (int j = 1; j <= m; j++) {
            if (line.at(j - 1) == '1') {
                roads.insert({i, j});
            }
        }
    }

    map<pair<int, int>, int> depth;
    queue<pair<int, int>> todo;
    depth[{1, 1}] = 1;
    todo.push({1, 1});

    while (todo.size() > 0) {
        pair<int, int> p = todo.front();
        todo.pop();
        pair<int, int> around[4] = {
            {p.first - 1, p.second},
            {p.first + 1, p.second},
            {p.first, p.second - 1},
            {p.first, p.second + 1}
        };
        for (auto a : around) {
            if (roads.count(a) && depth.find(a) == depth.end()) {
                depth[a] = depth[p] + 1;
                todo.push(a);
            }
        }
    }

    cout << depth[{n, m}] << endl;
    return 0;
}
