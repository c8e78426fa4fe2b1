// RUN: opt --split-input-file --verify-diagnostics --affine-super-vectorize='virtual-vector-size=4,8 vectorize-reductions'

// expected-error @+1 {{vectorize-reductions needs vectors of one dimension}}
func.func @f() {
  return
}
