#include <iostream>
#include <algorithm>
using namespace std;

int dp[102][102];
char road[102][102];

int main() {
    int a, b;
    cin >> a >> b;

    for (int i = 0; i < 102; i++)
        for (int j = 0; j < 102; j++)
            dp[i][j] = 100000;

    for (int i = 1; i <= a; i++)
        for (int j = 1; j <= b; j++)
            cin >> road[i][j];

    dp[1][1] = 1;

    // keep updating until nothing gets better
    bool changed = true;
    while (changed) {
        changed = false;
        for (int i = 1; i <= a; i++) {
            for (int j = 1; j <= b; j++) {
                if (road[i][j] != '1') continue;
                int best = min(min(dp[i - 1][j], dp[i + 1][j]), min(dp[i][j - 1], dp[i][j + 1]));
                if (best + 1 < dp[i][j]) {
                    dp[i][j] = best + 1;
                    changed = true;
                }
            }
        }
    }

    cout << dp[a][b];
    return 0;
}
