// RUN: opt --split-input-file --verify-diagnostics --affine-loop-interchange=order=1,1

// expected-error @+1 {{order must list each depth from 0 on once, but is [1 1]}}
func.func @f() {
  return
}
