// RUN: opt --split-input-file --verify-diagnostics --affine-loop-unroll=unroll-factor=0

// expected-error @+1 {{unroll-factor must be positive or -1, but is 0}}
func.func @f() {
  return
}
