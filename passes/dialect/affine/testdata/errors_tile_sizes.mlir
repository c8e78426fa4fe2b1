// RUN: opt --split-input-file --verify-diagnostics --affine-loop-tile=tile-sizes=4,0

// expected-error @+1 {{a tile must have a positive size}}
func.func @f() {
  return
}
