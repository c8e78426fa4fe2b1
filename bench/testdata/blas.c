// Times C += A * B in OpenBLAS, and prints what the programs in kernels.go do.
// Without arguments it prints which of its kernels OpenBLAS has chosen.
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int bits;

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec * 1e-9;
}

static double weight(long p) { return (p % 13 + 1) / 16.0; }

static void *filled(long count) {
  void *data = aligned_alloc(64, (count + 8) / 8 * 64);
  for (long p = 0; p < count; p++) {
    if (bits == 32) ((float *)data)[p] = weight(p);
    else ((double *)data)[p] = weight(p);
  }
  return data;
}

static double checksum(void *data, long count) {
  double sum = 0;
  for (long p = 0; p < count; p++) sum += weight(p) * (bits == 32 ? ((float *)data)[p] : ((double *)data)[p]);
  return sum;
}

int main(int argc, char **argv) {
  if (argc < 6) return printf("%s", openblas_get_corename()) < 0;
  bits = atoi(argv[1]);
  long m = atol(argv[2]), n = atol(argv[3]), k = atol(argv[4]);
  void *a = filled(m * k), *b = filled(k * n), *c = filled(m * n);
  for (int calls = atoi(argv[5]); calls > 0; calls--) {
    double start = now();
    if (bits == 32) cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 1, c, n);
    else cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 1, c, n);
    printf("%g\n", now() - start);
  }
  printf("%g\n", checksum(a, m * k) + checksum(b, k * n) + checksum(c, m * n));
}
