// RUN: opt --affine-loop-interchange=order=1,0 --remarks-filter=. --verify-diagnostics

func.func @carries(%x: f32) -> f32 {
  // expected-remark @+1 {{can't interchange: it carries values from trip to trip}}
  %all = affine.for %i = 0 to 8 iter_args(%outer = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%inner = %outer) -> f32 {
      %sum = arith.addf %inner, %x : f32
      affine.yield %sum : f32
    }
    affine.yield %row : f32
  }
  return %all : f32
}

func.func @product_as_bound(%m: memref<?x?xf32>, %n: index, %x: f32) {
  // expected-remark @+1 {{can't interchange: a loop would have no bound in its new place}}
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i)[n] -> (i * n)>(%i)[%n] {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
