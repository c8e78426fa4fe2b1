// RUN: opt --affine-super-vectorize=virtual-vector-size=4 --remarks-filter=. --verify-diagnostics

func.func @long_step(%n: index) {
  // expected-remark @+1 {{can't vectorize: its step would overflow}}
  affine.for %i = 0 to %n step 4611686018427387904 {
  }
  return
}

func.func @applies_to_data(%m: memref<8xindex>) {
  // expected-remark @+1 {{can't vectorize: the affine.min on line 14 would have vector operands}}
  affine.for %i = 0 to 8 {
    %x = affine.load %m[%i] : memref<8xindex>
    %y = affine.min affine_map<(x) -> (x, 3)>(%x)
  }
  return
}

func.func @asks_a_size(%m: memref<?xf32>, %axis: index) {
  // expected-remark @+1 {{can't vectorize: memref.dim has no form for vectors}}
  affine.for %i = 0 to 8 {
    %size = memref.dim %m, %axis : memref<?xf32>
  }
  return
}

func.func @complex(%m: memref<8xcomplex<f32>>, %x: complex<f32>) {
  // expected-remark @+1 {{can't vectorize: a vector can't have elements of type complex<f32>}}
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xcomplex<f32>>
  }
  return
}

func.func @stores_a_subscript(%m: memref<8xindex>) {
  // expected-remark @+1 {{can't vectorize: the affine.apply on line 38 is used as data, and has no form for vectors}}
  affine.for %i = 0 to 8 {
    %twice = affine.apply affine_map<(i) -> (2 * i)>(%i)
    affine.store %twice, %m[%i] : memref<8xindex>
  }
  return
}

func.func @computed_subscript(%m: memref<8x8xf32>, %n: index, %x: f32) {
  // expected-remark @+1 {{can't vectorize: the affine.store on line 48 has subscripts that are not affine in its loops}}
  affine.for %i = 0 to 8 {
    %row = arith.muli %n, %n : index
    affine.store %x, %m[symbol(%row), %i] : memref<8x8xf32>
  }
  return
}
