// Runs both sides of TestRandomCalls, and prints what either was given wrongly.
#include <stdio.h>

void run_ours(void), run_clang(void);

static int checks, reported = -1;

static void expect(const char *side, int differs, int seed, int argument) {
  checks++;
  if (!differs || seed == reported) return;
  reported = seed;
  printf("seed %d: %s got a wrong value for argument %d (-1 is the result)\n", seed, side, argument);
}

void expect_ours(int differs, int seed, int argument) { expect("our side", differs, seed, argument); }
void expect_clang(int differs, int seed, int argument) { expect("clang's side", differs, seed, argument); }

int main(void) {
  setbuf(stdout, NULL);
  run_ours();
  run_clang();
  if (checks > 0) puts("checked");
}
