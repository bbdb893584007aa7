// The depth-first search marks a vertex when it is pushed, not when it is visited.
#include <iostream>
#include <queue>
#include <set>
#include <stack>
#include <vector>

int main()
{
    int n, m, start;
    std::cin >> n >> m >> start;
    std::vector<std::set<int>> graph(n + 1);
    for (int i = 0; i < m; ++i)
    {
        int from, to;
        std::cin >> from >> to;
        graph[from].insert(to);
        graph[to].insert(from);
    }

    std::set<int> seen{start};
    std::stack<int> st;
    st.push(start);
    while (!st.empty())
    {
        int cur = st.top();
        st.pop();
        std::cout << cur << " ";
        for (auto it = graph[cur].rbegin(); it != graph[cur].rend(); ++it)
            if (seen.insert(*it).second) st.push(*it);
    }
    std::cout << std::endl;

    seen = {start};
    std::queue<int> qu;
    qu.push(start);
    while (!qu.empty())
    {
        int cur = qu.front();
        qu.pop();
        std::cout << cur << " ";
        for (int next : graph[cur])
            if (seen.insert(next).second) qu.push(next);
    }
    std::cout << std::endl;
    return 0;
}
