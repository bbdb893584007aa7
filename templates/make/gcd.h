#ifndef GCD_H
#define GCD_H

/* The greatest common divisor of two positive numbers. */
int gcd(int a, int b);

#endif
