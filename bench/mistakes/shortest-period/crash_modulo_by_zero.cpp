// The letter to compare is found modulo the current period, which starts at 0.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int shortestPeriod(const string& s) {
    int n = s.size();
    vector<int> period(n + 1);
    for (int i = 1; i < n; i++) {
        int p = period[i];
        if (s[i] == s[i % p]) { // fails here
            period[i + 1] = p;
            continue;
        }
        int border = i - p;
        while (border > 0 && s[i] != s[border]) border -= period[border];
        if (s[i] == s[border]) border++;
        period[i + 1] = i + 1 - border;
    }
    return period[n];
}

int main() {
    int t;
    cin >> t;
    for (int i = 0; i < t; i++) {
        string s;
        cin >> s;
        cout << shortestPeriod(s) << endl;
    }
}
