#include <string>
#include <vector>

using namespace std;

int solution(vector<vector<int>> game_board, vector<vector<int>> table) {
    return 0;
}
