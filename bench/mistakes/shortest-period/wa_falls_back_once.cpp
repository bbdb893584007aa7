// The prefix function falls back once, with if, where it needs while.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<int> getPi(const string& p) {
    int m = p.size(), j = 0;
    vector<int> pi(m, 0);
    for (int i = 1; i < m; i++) {
        if (j > 0 && p[i] != p[j]) j = pi[j - 1];
        if (p[i] == p[j]) j++;
        pi[i] = j;
    }
    return pi;
}

int main() {
    int t;
    cin >> t;
    while (t--) {
        string s;
        cin >> s;
        cout << s.size() - getPi(s).back() << "\n";
    }
    return 0;
}
