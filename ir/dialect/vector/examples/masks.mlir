// op: vector.constant_mask
//
// An element is true if each of its indices is below that dimension's bound, so the true ones form a box at the origin.
// If one bound is 0, all must be. A scalable dimension is either wholly true or wholly false.

func.func @keep_corner(%tile: vector<4x4xf32>) -> vector<4x4xf32> {
  %zero = arith.constant dense<0.0> : vector<4x4xf32>
  %corner = vector.constant_mask [2, 3] : vector<4x4xi1>
  %kept = arith.select %corner, %tile, %zero : vector<4x4xi1>, vector<4x4xf32>
  return %kept : vector<4x4xf32>
}

// -----
// op: vector.create_mask
//
// A bound may be negative, or larger than its dimension, and then no lane or every lane is on. So a loop can pass the
// number of elements that remain, and gets a partial mask only in its last iteration.

func.func @remaining(%length: index, %done: index) -> vector<8xi1> {
  %left = arith.subi %length, %done : index
  %mask = vector.create_mask %left : vector<8xi1>
  return %mask : vector<8xi1>
}

// -----
// op: vector.mask vector.yield
//
// The region holds one transfer, gather, reduction, contraction or outer product. The lanes that are off touch no memory
// and add nothing to a reduction. The mask has the shape of the op's iterations, which need not be that of its result.
// The closing `vector.yield` may be left out, and is not printed.

func.func @sum_of_first(%v: vector<8xi32>, %count: index) -> i32 {
  %first = vector.create_mask %count : vector<8xi1>
  %sum = vector.mask %first {
    %partial = vector.reduction <add>, %v : vector<8xi32> into i32
    vector.yield %partial : i32
  } : vector<8xi1> -> i32
  return %sum : i32
}
