// RUN: opt --split-input-file --verify-diagnostics --affine-loop-unroll-jam=unroll-jam-factor=0

// expected-error @+1 {{unroll-jam-factor must be positive, but is 0}}
func.func @f() {
  return
}
