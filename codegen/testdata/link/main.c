#include <stdint.h>
#include <stdio.h>

extern int64_t calls;
double add_up(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int32_t, float, int8_t);

void report(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g, int32_t h, float x, int8_t i) {
  printf("%ld %ld %ld %ld %ld %ld %ld %d %g %d\n", a, b, c, d, e, f, g, h, x, i);
}

void say(const char *text) { puts(text); }

int main(void) {
  double sum = add_up(1, 2, 3, 4, 5, 6, 7, 8, 0.5f, -3);
  printf("%g %ld\n", sum, calls);
}
