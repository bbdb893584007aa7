// The function that shifts a block to the origin never returns the shifted block.
#include <bits/stdc++.h>
using namespace std;
using Block = vector<pair<int, int>>;

void grab(vector<vector<int>>& g, int r, int c, int v, Block& b) {
    if (min(r, c) < 0 || max(r, c) >= (int)g.size() || g[r][c] != v) return;
    g[r][c] = 9;
    b.emplace_back(r, c);
    for (int d : {-1, 1}) {
        grab(g, r + d, c, v, b);
        grab(g, r, c + d, v, b);
    }
}

Block tidy(Block b) { // fails here
    sort(b.begin(), b.end());
    auto [r0, c0] = b.front();
    for (auto& [r, c] : b) r -= r0, c -= c0;
}

int place(Block piece, vector<Block>& holes) {
    for (int turn = 0; turn < 4; turn++) {
        for (auto& p : piece) p = make_pair(p.second, -p.first);
        piece = tidy(piece);
        auto it = find(holes.begin(), holes.end(), piece);
        if (it != holes.end()) {
            holes.erase(it);
            return piece.size();
        }
    }
    return 0;
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table) {
    int n = table.size(), answer = 0;
    vector<Block> holes;
    for (int i = 0; i < n * n; i++) {
        Block b;
        grab(game_board, i / n, i % n, 0, b);
        if (!b.empty()) holes.push_back(tidy(b));
    }
    for (int i = 0; i < n * n; i++) {
        Block b;
        grab(table, i / n, i % n, 1, b);
        if (!b.empty()) answer += place(b, holes);
    }
    return answer;
}
