// The Z array is not cleared between cases, so matches of an earlier string carry over.
#include <bits/stdc++.h>
using namespace std;

int z[1000005];

void solve() {
    string s;
    cin >> s;
    int n = s.length(), l = 0, r = 0;
    for (int i = 1; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    int p = 1;
    while (p < n && p + z[p] != n) p++;
    cout << p << '\n';
}

int main() {
    ios_base::sync_with_stdio(0);
    cin.tie(0);
    int tc;
    cin >> tc;
    while (tc--) solve();
}
