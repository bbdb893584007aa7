// The local list of empty cells has room for 32, but a grid can have 62.
#include <cstring>
#include <iostream>
using namespace std;

int n, m, lab[64], work[64];

void spread(int p) {
    work[p] = 2;
    if (p >= m && work[p - m] == 0) spread(p - m);
    if (p + m < n * m && work[p + m] == 0) spread(p + m);
    if (p % m > 0 && work[p - 1] == 0) spread(p - 1);
    if (p % m < m - 1 && work[p + 1] == 0) spread(p + 1);
}

int main() {
    int blank[32];
    int blanks = 0, result = 0;
    cin >> n >> m;
    for (int p = 0; p < n * m; p++) {
        cin >> lab[p];
        if (lab[p] == 0) blank[blanks++] = p; // fails here
    }
    for (int a = 0; a < blanks; a++) {
        for (int b = 0; b < a; b++) {
            for (int c = 0; c < b; c++) {
                memcpy(work, lab, sizeof(lab));
                work[blank[a]] = work[blank[b]] = work[blank[c]] = 1;
                for (int p = 0; p < n * m; p++)
                    if (lab[p] == 2) spread(p);
                int safe = 0;
                for (int p = 0; p < n * m; p++)
                    if (work[p] == 0) safe++;
                if (safe > result) result = safe;
            }
        }
    }
    cout << result << endl;
    return 0;
}
