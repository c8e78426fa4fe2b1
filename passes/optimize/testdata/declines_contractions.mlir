// RUN: opt --block-contractions --remarks-filter=. --verify-diagnostics

func.func @conditional(%a: memref<16x16xf32>) -> memref<16xf32> {
  %sums = memref.alloc() : memref<16xf32>
  affine.for %j = 0 to 16 {
    affine.if affine_set<(j) : (j >= 2)>(%j) {
      // expected-remark @+1 {{can't block: another op stands between its loops}}
      affine.for %k = 0 to 16 {
        %x = affine.load %a[%k, %j] : memref<16x16xf32>
        %old = affine.load %sums[%j] : memref<16xf32>
        %new = arith.addf %old, %x : f32
        affine.store %new, %sums[%j] : memref<16xf32>
      }
    }
  }
  return %sums : memref<16xf32>
}

func.func @divides(%a: memref<16x16xf32>, %n: index) -> memref<16xf32> {
  %sums = memref.alloc() : memref<16xf32>
  affine.for %j = 0 to 16 {
    // expected-remark @+1 {{can't block: the bounds of one of its loops may divide by zero}}
    affine.for %k = 0 to affine_map<()[n] -> (16 floordiv n)>()[%n] {
      %x = affine.load %a[%k, %j] : memref<16x16xf32>
      %old = affine.load %sums[%j] : memref<16xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%j] : memref<16xf32>
    }
  }
  return %sums : memref<16xf32>
}

func.func @triangle(%a: memref<16x16xf32>) -> memref<16xf32> {
  %sums = memref.alloc() : memref<16xf32>
  affine.for %j = 0 to 16 {
    // expected-remark @+1 {{can't block: the length of its reduction varies}}
    affine.for %k = 0 to min affine_map<(j) -> (j, 16)>(%j) {
      %x = affine.load %a[%k, %j] : memref<16x16xf32>
      %old = affine.load %sums[%j] : memref<16xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%j] : memref<16xf32>
    }
  }
  return %sums : memref<16xf32>
}

func.func @extracts(%a: memref<16x16xf32>, %weights: tensor<16xf32>) -> memref<16xf32> {
  %sums = memref.alloc() : memref<16xf32>
  affine.for %j = 0 to 16 {
    // expected-remark @+1 {{can't block: tensor.extract has no form for vectors}}
    affine.for %k = 0 to 16 {
      %x = tensor.extract %weights[%k] : tensor<16xf32>
      %old = affine.load %sums[%j] : memref<16xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%j] : memref<16xf32>
    }
  }
  return %sums : memref<16xf32>
}

func.func @computes_between(%a: memref<16x16xf32>, %y: f32) -> memref<16xf32> {
  %sums = memref.alloc() : memref<16xf32>
  affine.for %j = 0 to 16 {
    %square = arith.mulf %y, %y : f32
    // expected-remark @+1 {{can't block: its inner loop needs values that the outer one computes}}
    affine.for %k = 0 to 16 {
      %x = arith.negf %square : f32
      %old = affine.load %sums[%j] : memref<16xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%j] : memref<16xf32>
    }
  }
  return %sums : memref<16xf32>
}
