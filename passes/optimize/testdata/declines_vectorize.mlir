// RUN: opt --vectorize-loops --remarks-filter=. --verify-diagnostics

// All lanes would choose the same buffer, but only once the loop has started.
func.func @chooses_a_buffer(%first: i1, %a: memref<64xf32>, %b: memref<64xf32>, %x: f32) {
  // expected-remark @+1 {{can't vectorize: the affine.store on line 8 uses a buffer that is defined in the loop}}
  affine.for %i = 0 to 64 {
    %m = arith.select %first, %a, %b : memref<64xf32>
    affine.store %x, %m[%i] : memref<64xf32>
  }
  return
}
