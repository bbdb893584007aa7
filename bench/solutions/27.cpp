#include <iostream>
#include <vector>
#include <queue>
#include <string>

using namespace std;

int dx[4] = {0, 1, 0, -1};
int dy[4] = {-1, 0, 1, 0};

int solution(vector<vector<int>> maps)
{
    int n = maps.size();
    int m = maps[0].size();
    vector<vector<int>> dist(n, vector<int>(m));
    vector<vector<bool>> visited(n, vector<bool>(m));
    queue<pair<int, int>> q;

    visited[0][0] = true;
    dist[0][0] = 1;
    q.push({0, 0});

    while(!q.empty()){
        int curY = q.front().first;
        int curX = q.front().second;
        q.pop();

        for(int i=0; i<4; i++){
            int nY = curY + dy[i];
            int nX = curX + dx[i];

            if(nY < 0 || nY >= n || nX < 0 || nX >= m) continue; // out of map
            if(maps[nY][nX] == 0) continue; // wall
            if(visited[nY][nX]) continue;

            visited[nY][nX] = true;
            q.push({nY, nX});
            dist[nY][nX] = dist[curY][curX] + 1;
        }
    }

    int answer = dist[n-1][m-1];
    return answer;
}

int main()
{
    int N, M;
    cin >> N >> M;

    vector<vector<int>> maps;
    for(int i=0; i<N; i++){
        string input;
        cin >> input;
        vector<int> row;
        for(char ch : input){
            row.push_back(ch - '0');
        }
        maps.push_back(row);
    }

    cout << solution(maps);
    return 0;
}
