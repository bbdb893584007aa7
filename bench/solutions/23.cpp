#include <bits/stdc++.h>

using namespace std;

int N, M;
int mp[105][105];
int vis[105][105];
int dr[4] = {0, 0, 1, -1};
int dc[4] = {1, -1, 0, 0};

int main()
{
    cin >> N >> M;
    for(int i = 1; i <= N; i++)
    {
        string str;
        cin >> str;
        for(int j = 1; j <= M; j++)
        {
            mp[i][j] = str[j-1] - 48;
        }
    }

    queue<pair<int,int>> q;
    q.push({1, 1});
    vis[1][1] = 1;
    while(!q.empty())
    {
        pair<int,int> f = q.front();
        q.pop();
        int r = f.first, c = f.second;
        //cout << r << " " << c << "\n";
        for(int i = 0; i < 4; i++)
        {
            int nr = r + dr[i];
            int nc = c + dc[i];
            if(nr < 1 || nr > N || nc < 1 || nc > M) continue;
            if(mp[nr][nc] == 0) continue;
            if(vis[nr][nc] > 0) continue;
            vis[nr][nc] = vis[r][c] + 1;
            q.push({nr, nc});
        }
    }
    /*
    for(int i = 1; i <= N; i++)
    {
        for(int j = 1; j <= M; j++) cout << vis[i][j] << " ";
        cout << "\n";
    }
    */
    cout << vis[N][M];

    return 0;
}
