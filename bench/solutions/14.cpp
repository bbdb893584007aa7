#include<iostream>
#include<queue>
#include<cstring>
using namespace std;

struct point{
    int x,y;
};

int N,M;
int board[102][102];   // 테두리는 0이라 범위 검사 필요 없음
int cnt[102][102];
int dx[4]={1,0,-1,0};
int dy[4]={0,-1,0,1};
queue<point> q;

void bfs(){
    while(!q.empty()){
        point cur=q.front();
        q.pop();
        for(int i=0;i<4;i++){
            point nxt;
            nxt.x=cur.x+dx[i];
            nxt.y=cur.y+dy[i];
            if(board[nxt.y][nxt.x]==1&&cnt[nxt.y][nxt.x]==0){
                cnt[nxt.y][nxt.x]=cnt[cur.y][cur.x]+1;
                q.push(nxt);
            }
        }
    }
}

int main(){
    cin>>N>>M;
    memset(cnt,0,sizeof(cnt));
    for(int i=1;i<=N;i++){
        for(int j=1;j<=M;j++){
            char c;
            cin>>c;
            if(c=='1') board[i][j]=1;
        }
    }
    point start={1,1};
    q.push(start);
    cnt[1][1]=1;
    bfs();
    cout<<cnt[N][M]<<endl;
}
