// pass: --vector-hoist-transfers
// pass: --linalg-hoist-transfers

func.func @grow(%m: memref<8xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad
      : memref<8xf32>, vector<8xf32>
    %w = arith.addf %v, %v : vector<8xf32>
    vector.transfer_write %w, %m[%c0]
      : vector<8xf32>, memref<8xf32>
  }
  return
}

// -----
// pass: --convert-vector-to-scf
// pass: --vector-split-transfers

func.func @tile(%m: memref<?x?xf32>, %i: index,
                %pad: f32) -> vector<2x8xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad
    : memref<?x?xf32>, vector<2x8xf32>
  return %v : vector<2x8xf32>
}

// -----
// pass: --lower-vector-mask

func.func @first(%m: memref<?xf32>, %n: index,
                 %v: vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<8xi1>
  vector.mask %mask {
    vector.transfer_write %v, %m[%c0]
      : vector<8xf32>, memref<?xf32>
  } : vector<8xi1>
  return
}

// -----
// pass: --lower-vector-multi-reduction
// pass: --vector-find-contractions
// pass: --vector-unroll
// pass: --lower-vectors

!rows = vector<2x8xf32>
!row = vector<8xf32>

func.func @dots(%a: !rows, %b: !rows, %sums: !row)
    -> !row {
  %products = arith.mulf %a, %b : !rows
  %r = vector.multi_reduction <add>, %products,
    %sums [0] : !rows to !row
  return %r : !row
}

// -----
// pass: --vector-drop-unit-dims

func.func @double(%v: vector<1x8xf32>)
    -> vector<1x8xf32> {
  %r = arith.addf %v, %v : vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// -----
// pass: --vector-scalarize-gathers

!pair = vector<2xf32>

func.func @pick(%m: memref<?xf32>, %at: vector<2xi32>,
                %mask: vector<2xi1>, %old: !pair)
    -> !pair {
  %c0 = arith.constant 0 : index
  %r = vector.gather %m[%c0] [%at], %mask, %old
    : memref<?xf32>, vector<2xi32>, vector<2xi1>,
      !pair into !pair
  return %r : !pair
}

// -----
// pass: --convert-vector-to-llvm

func.func @sum(%x: f32, %v: vector<4xf32>) -> f32 {
  %xs = vector.broadcast %x : f32 to vector<4xf32>
  %w = vector.fma %xs, %v, %v : vector<4xf32>
  %r = vector.reduction <add>, %w
    : vector<4xf32> into f32
  return %r : f32
}
