// pass: --vector-hoist-transfers
//
// A read that nothing in the loop overwrites moves out by itself. If the loop may not run, only a read that can't be
// out of bounds does.

func.func @scale(%weights: memref<4xf32>, %unsized: memref<?xf32>, %out: memref<?x4xf32>,
    %n: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  affine.for %row = 0 to %n {
    %safe = vector.transfer_read %weights[%c0], %pad {in_bounds = [true]}
        : memref<4xf32>, vector<4xf32>
    %unsafe = vector.transfer_read %unsized[%c0], %pad {in_bounds = [true]}
        : memref<?xf32>, vector<4xf32>
    %product = arith.mulf %safe, %unsafe : vector<4xf32>
    vector.transfer_write %product, %out[%row, %c0] {in_bounds = [true]}
        : vector<4xf32>, memref<?x4xf32>
  }
  return
}

// OUTPUT:
func.func @scale(%arg0: memref<4xf32>, %arg1: memref<?xf32>, %arg2: memref<?x4xf32>, %arg3: index, %arg4: f32) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %arg0[%c0], %arg4 {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  affine.for %arg5 = 0 to %arg3 {
    %1 = vector.transfer_read %arg1[%c0], %arg4 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %2 = arith.mulf %0, %1 : vector<4xf32>
    vector.transfer_write %2, %arg2[%arg5, %c0] {in_bounds = [true]} : vector<4xf32>, memref<?x4xf32>
  }
  return
}

// -----
// pass: --vector-hoist-transfers
//
// Two parts of one buffer can each stay in a register if they are a constant distance apart that neither spans. Parts
// that overlap can't.

func.func @apart(%buffer: memref<?xf32>, %i: index, %pad: f32) {
  %next = affine.apply affine_map<(i) -> (i + 4)>(%i)
  affine.for %trip = 0 to 8 {
    %low = vector.transfer_read %buffer[%i], %pad {in_bounds = [true]}
        : memref<?xf32>, vector<4xf32>
    %high = vector.transfer_read %buffer[%next], %pad {in_bounds = [true]}
        : memref<?xf32>, vector<4xf32>
    %sum = arith.addf %low, %high : vector<4xf32>
    vector.transfer_write %high, %buffer[%i] {in_bounds = [true]}
        : vector<4xf32>, memref<?xf32>
    vector.transfer_write %sum, %buffer[%next] {in_bounds = [true]}
        : vector<4xf32>, memref<?xf32>
  }
  return
}

func.func @overlapping(%buffer: memref<?xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  affine.for %trip = 0 to 8 {
    %low = vector.transfer_read %buffer[%c0], %pad {in_bounds = [true]}
        : memref<?xf32>, vector<4xf32>
    vector.transfer_write %low, %buffer[%c3] {in_bounds = [true]}
        : vector<4xf32>, memref<?xf32>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 4)>
func.func @apart(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %0 = affine.apply #map(%arg1)
  %1 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  %2 = vector.transfer_read %arg0[%0], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  %3:2 = affine.for %arg3 = 0 to 8 iter_args(%arg4 = %1, %arg5 = %2) -> (vector<4xf32>, vector<4xf32>) {
    %4 = arith.addf %arg4, %arg5 : vector<4xf32>
    affine.yield %arg5, %4 : vector<4xf32>, vector<4xf32>
  }
  vector.transfer_write %3#1, %arg0[%0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  vector.transfer_write %3#0, %arg0[%arg1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  return
}
func.func @overlapping(%arg0: memref<?xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  affine.for %arg2 = 0 to 8 {
    %0 = vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    vector.transfer_write %0, %arg0[%c3] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}
