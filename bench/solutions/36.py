n,m=map(int,input().split())
s=[]
for i in range(n):
    s.append(list(input()))
dx=[1,-1,0,0]
dy=[0,0,-1,1]
queue=[[0,0]]
s[0][0]=1
while len(queue)>0:
    a=queue[0][0]
    b=queue[0][1]
    del queue[0]
    for i in range(4):
        x=a+dx[i]
        y=b+dy[i]
        if x>=0 and x<n and y>=0 and y<m:
            if s[x][y]=="1":
                queue.append([x,y])
                s[x][y]=s[a][b]+1
#print(s)
print(s[n-1][m-1])
