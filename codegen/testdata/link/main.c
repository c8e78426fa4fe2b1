#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

extern int64_t calls;
double add_up(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int32_t, float, int8_t);

void report(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g, int32_t h, float x, int8_t i) {
  printf("%ld %ld %ld %ld %ld %ld %ld %d %g %d\n", a, b, c, d, e, f, g, h, x, i);
}

void say(const char *text) { puts(text); }

extern _Thread_local int tickets;
int next_ticket(void), first_entry(void), call_registers(void);
void *address_of_puts(void), *address_of_missing(void);

struct buffer {
  float *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
};
struct buffer transpose(struct buffer *);

int rax(int x) { return x + 1; }
int x0(int x) { return x + 1; }

static void *take_ticket(void *ticket) {
  *(int *)ticket = next_ticket();
  return NULL;
}

int main(void) {
  double sum = add_up(1, 2, 3, 4, 5, 6, 7, 8, 0.5f, -3);
  printf("%g %ld\n", sum, calls);

  int first = next_ticket(), other;
  pthread_t thread;
  pthread_create(&thread, NULL, take_ticket, &other);
  pthread_join(thread, NULL);
  next_ticket();
  printf("tickets %d %d, in another thread %d\n", first, tickets, other);

  struct buffer transposed = transpose(&(struct buffer){.sizes = {4, 3}});
  printf("buffer %ld %ld\n", transposed.sizes[0], transposed.sizes[1]);
  printf("puts %d, missing %d, section %d, registers %d\n", address_of_puts() == (void *)puts, address_of_missing() != NULL,
         first_entry(), call_registers());
}
