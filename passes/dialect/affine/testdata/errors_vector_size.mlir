// RUN: opt --split-input-file --verify-diagnostics --affine-super-vectorize=virtual-vector-size=0

// expected-error @+1 {{affine-super-vectorize needs positive sizes}}
func.func @f() {
  return
}
