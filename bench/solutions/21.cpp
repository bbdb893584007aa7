#include <cstdio>
#include <queue>
using namespace std;
char g[103][103];
int n,m,D[103][103];
int main(){
	scanf("%d%d",&n,&m);
	for(int i=1;i<=n;i++)scanf("%s",g[i]+1);
	queue<int> q;
	q.push(1);q.push(1);
	D[1][1]=1;g[1][1]='0';
	while(!q.empty()){
		int a=q.front();q.pop();
		int b=q.front();q.pop();
		for(int i=-1;i<2;i++)for(int j=-1;j<2;j++){
			if(i*i+j*j!=1||g[a+i][b+j]!='1')continue;
			g[a+i][b+j]='0';
			D[a+i][b+j]=D[a][b]+1;
			q.push(a+i);q.push(b+j);
		}
	}
	printf("%d",D[n][m]);
}
