// The counters are allocated for k values, but the whole array can hold n different ones.
#include <stdio.h>
#include <stdlib.h>

int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int main(void)
{
    int n, k, i, unique = 0, kinds = 0;
    long long sum = 0;
    scanf("%d %d", &n, &k);
    int *a = malloc(n * sizeof(int));
    int *sorted = malloc(n * sizeof(int));
    int *count = calloc(k, sizeof(int));
    for (i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        sorted[i] = a[i];
    }
    qsort(sorted, n, sizeof(int), compare);
    for (i = 0; i < n; i++)
        if (unique == 0 || sorted[i] != sorted[unique - 1]) sorted[unique++] = sorted[i];
    for (i = 0; i < n; i++) {
        a[i] = (int *)bsearch(&a[i], sorted, unique, sizeof(int), compare) - sorted;
        if (count[a[i]]++ == 0) kinds++; // fails here
        if (i >= k && --count[a[i - k]] == 0) kinds--;
        if (i >= k - 1) sum += kinds;
    }
    printf("%lld\n", sum);
    free(count);
    free(sorted);
    free(a);
    return 0;
}
