// The sum over all windows is kept in int, which overflows.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    map<int, int> cnt;
    int ans = 0;
    for (int i = 0; i < n; i++) {
        cnt[a[i]]++;
        if (i >= k && --cnt[a[i - k]] == 0) cnt.erase(a[i - k]);
        if (i >= k - 1) ans += cnt.size();
    }
    cout << ans << endl;
    return 0;
}
