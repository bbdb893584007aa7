// Shapes are compared by the Manhattan distances between their cells, which different shapes share.
#include <bits/stdc++.h>

using namespace std;

int N;
vector<int> ys, xs;

void dfs(vector<vector<int>> &board, int y, int x, int target)
{
    if (y < 0 || y >= N || x < 0 || x >= N || board[y][x] != target)
        return;
    board[y][x] = 1 - target;
    ys.push_back(y);
    xs.push_back(x);
    dfs(board, y - 1, x, target);
    dfs(board, y + 1, x, target);
    dfs(board, y, x - 1, target);
    dfs(board, y, x + 1, target);
}

map<pair<int, multiset<int>>, int> shapes(vector<vector<int>> &board, int target)
{
    map<pair<int, multiset<int>>, int> result;
    for (int i = 0; i < N * N; i++)
    {
        ys.clear();
        xs.clear();
        dfs(board, i / N, i % N, target);
        multiset<int> distances;
        for (size_t a = 0; a < ys.size(); a++)
            for (size_t b = 0; b < a; b++)
                distances.insert(abs(ys[a] - ys[b]) + abs(xs[a] - xs[b]));
        if (!ys.empty())
            result[{ys.size(), distances}]++;
    }
    return result;
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table)
{
    N = game_board.size();
    auto holes = shapes(game_board, 0);
    auto pieces = shapes(table, 1);
    int answer = 0;
    for (auto &h : holes)
        answer += h.first.first * min(h.second, pieces[h.first]);
    return answer;
}
