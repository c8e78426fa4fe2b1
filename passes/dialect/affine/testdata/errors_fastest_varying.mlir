// RUN: opt --split-input-file --verify-diagnostics --affine-super-vectorize='virtual-vector-size=8 test-fastest-varying=1,0'

// expected-error @+1 {{test-fastest-varying must have as many entries as virtual-vector-size}}
func.func @f() {
  return
}
