// Values are counted by their remainder, so two different values can share a counter.
#include <stdio.h>

const int SIZE = 1000003;
int table[SIZE];
int arr[200000];
int kinds = 0;

void add(int value) {
    if (table[value % SIZE] == 0) kinds++;
    table[value % SIZE]++;
}

void drop(int value) {
    table[value % SIZE]--;
    if (table[value % SIZE] == 0) kinds--;
}

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &arr[i]);
    for (int i = 0; i < k; i++) add(arr[i]);
    long long sum = kinds;
    for (int i = k; i < n; i++) {
        drop(arr[i - k]);
        add(arr[i]);
        sum += kinds;
    }
    printf("%lld\n", sum);
}
