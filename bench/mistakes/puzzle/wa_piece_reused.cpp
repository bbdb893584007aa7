// A piece is never marked as used, so it can fill several holes.
#include <algorithm>
#include <string>
#include <vector>

using namespace std;
typedef vector<pair<int, int>> Shape;

void collect(vector<vector<int>>& g, int y, int x, int want, Shape& s) {
    int n = g.size();
    if (y < 0 || x < 0 || y >= n || x >= n || g[y][x] != want) return;
    g[y][x] = -1;
    s.push_back({y, x});
    collect(g, y + 1, x, want, s);
    collect(g, y - 1, x, want, s);
    collect(g, y, x + 1, want, s);
    collect(g, y, x - 1, want, s);
}

Shape normalize(Shape s) {
    sort(s.begin(), s.end());
    pair<int, int> o = s[0];
    for (auto& p : s) p = {p.first - o.first, p.second - o.second};
    return s;
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table) {
    int n = table.size(), answer = 0;
    vector<Shape> holes, pieces;
    for (int y = 0; y < n; y++) {
        for (int x = 0; x < n; x++) {
            Shape h, p;
            collect(game_board, y, x, 0, h);
            collect(table, y, x, 1, p);
            if (!h.empty()) holes.push_back(normalize(h));
            if (!p.empty()) pieces.push_back(normalize(p));
        }
    }
    for (Shape hole : holes) {
        for (int turn = 0; turn < 4; turn++) {
            if (find(pieces.begin(), pieces.end(), hole) != pieces.end()) {
                answer += hole.size();
                break;
            }
            for (auto& p : hole) p = {p.second, -p.first};
            hole = normalize(hole);
        }
    }
    return answer;
}
