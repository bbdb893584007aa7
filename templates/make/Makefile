CFLAGS = -std=c11 -O2 -Wall

fraction: main.o gcd.o
	$(CC) -o $@ $^

main.o gcd.o: gcd.h
