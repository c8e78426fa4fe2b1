// RUN: opt --ownership-based-buffer-deallocation --allow-unregistered-dialect --split-input-file --verify-diagnostics
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  // expected-error @+1 {{already frees a buffer; remove it, or run --mark-manual-buffers first}}
  memref.dealloc %m : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has unknown effects, so it is not known who must free the buffer that it gives}}
  %m = "mine.buffer"() : () -> memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{gives buffers, but does not say how they flow out of its regions}}
  %m = affine.parallel (%at) = (0) to (4) reduce ("assign") -> (memref<4xf32>) {
    affine.yield %a : memref<4xf32>
  }
  return
}
