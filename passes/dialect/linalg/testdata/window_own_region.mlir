// RUN: opt --convert-arith-to-llvm --linalg-vectorize --remarks-filter=linalg --verify-diagnostics --mlir-print-local-scope

// The region holds an llvm.fadd by then, which takes no vectors of several dimensions.
func.func @f(%image: memref<1x3x2xf32>, %window: memref<2xf32>, %out: memref<1x2x2xf32>) {
  // expected-remark @+1 {{not the one that its name implies}}
  linalg.pooling_nwc_sum ins(%image, %window : memref<1x3x2xf32>, memref<2xf32>) outs(%out : memref<1x2x2xf32>)
  return
}

// OUTPUT:
module {
  func.func @f(%arg0: memref<1x3x2xf32>, %arg1: memref<2xf32>, %arg2: memref<1x2x2xf32>) {
    "linalg.pooling_nwc_sum"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg3: f32, %arg4: f32, %arg5: f32):
      %0 = llvm.fadd %arg5, %arg3 : f32
      linalg.yield %0 : f32
    }) {linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]} : (memref<1x3x2xf32>, memref<2xf32>, memref<1x2x2xf32>) -> ()
    return
  }
}
