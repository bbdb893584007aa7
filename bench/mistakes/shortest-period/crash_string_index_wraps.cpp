// An unsigned index counts down while it is >= 0, so it wraps and reads outside the string.
#include <bits/stdc++.h>
using namespace std;

bool isPeriod(const string& s, size_t p) {
    for (size_t i = s.size() - p - 1; i >= 0; i--) {
        if (s[i] != s[i + p]) return false; // fails here
    }
    return true;
}

int main() {
    int T;
    cin >> T;
    while (T--) {
        string s;
        cin >> s;
        size_t p = 1;
        while (p < s.size() && !isPeriod(s, p)) p++;
        cout << p << "\n";
    }
    return 0;
}
