// Inputs for the passes that have nothing to do on any example of the gallery.
// The reference opens a pass on the smallest piece that it changes.

func.func @two_jobs(%a: memref<8xf32>, %x: f32) {
  %b = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}

// -----

func.func @scratch(%n: index, %x: f32, %wanted: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %buffer = memref.alloc() : memref<4xf32>
    memref.store %x, %buffer[%c0] : memref<4xf32>
  }
  cf.cond_br %wanted, ^use, ^end
^use:
  %late = memref.alloc() : memref<4xf32>
  cf.br ^last(%late : memref<4xf32>)
^last(%passed: memref<4xf32>):
  cf.br ^end
^end:
  return
}

// -----

func.func private @fresh() -> memref<4xf32> {
  %buffer = memref.alloc() : memref<4xf32>
  return %buffer : memref<4xf32>
}

func.func private @same(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

func.func private @twin(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

// -----

func.func @release(%m: memref<4xf32>, %owned: i1) {
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%copy : memref<4xf32>) if (%owned)
  return
}

// -----

func.func @grow(%m: memref<4xf32>, %shape: memref<2xindex>) -> (memref<8xf32>, memref<2x2xf32>) {
  %square = memref.reshape %m(%shape) : (memref<4xf32>, memref<2xindex>) -> memref<2x2xf32>
  %larger = memref.realloc %m : memref<4xf32> to memref<8xf32>
  return %larger, %square : memref<8xf32>, memref<2x2xf32>
}

// -----

func.func @functions(%z: complex<f32>, %x: i32, %y: i32) -> (complex<f32>, i32) {
  %root = complex.sqrt %z : complex<f32>
  %power = math.ipowi %x, %y : i32
  return %root, %power : complex<f32>, i32
}

// -----

func.func @whole_tensors(%t: tensor<4xf32>, %x: f32) -> tensor<6xf32> {
  %sum = arith.addf %t, %t : tensor<4xf32>
  %product = arith.mulf %sum, %t : tensor<4xf32>
  %padded = tensor.pad %product low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}

// -----

func.func @fill_part(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %part = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %part into %t[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @same_part(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%whole = %t) -> tensor<8xf32> {
    %part = tensor.extract_slice %whole[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %twice = arith.addf %part, %part : tensor<4xf32>
    %next = tensor.insert_slice %twice into %whole[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----

func.func @locals(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %one = memref.alloca() : memref<i32>
  %pair = memref.alloca() : memref<2xi32>
  memref.store %x, %one[] : memref<i32>
  %y = memref.load %one[] : memref<i32>
  memref.store %y, %pair[%c1] : memref<2xi32>
  %z = memref.load %pair[%c1] : memref<2xi32>
  return %z : i32
}

// -----

#blocked = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func @layout(%x: f32) {
  %m = memref.alloc() : memref<16xf32, #blocked>
  affine.store %x, %m[5] : memref<16xf32, #blocked>
  return
}

// -----

func.func @bounds(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %end = affine.min affine_map<()[n] -> (8, n)>()[%n]
  scf.for %i = %c0 to %end step %c1 {
    %j = arith.addi %i, %c4 : index
    memref.store %j, %m[%j] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    %x = memref.load %m[%i] : memref<?xindex>
    memref.store %c4, %m[%i] : memref<?xindex>
  }
  return
}

// -----

func.func @threads(%m: memref<4x4xindex>) {
  scf.forall (%i, %j) in (4, 4) {
    memref.store %i, %m[%i, %j] : memref<4x4xindex>
  }
  return
}

// -----

%square = arith.muli %three, %three : i32
%three = arith.constant 3 : i32
