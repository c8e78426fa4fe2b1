// RUN: opt --affine-super-vectorize=virtual-vector-size=8 --affine-split-vector-tails --canonicalize --mlir-print-local-scope --remarks-filter=.
// The loop ends where the buffer does, and a transfer stops there without a mask.
func.func @whole_buffer(%a: memref<20xf32>, %x: f32) {
  affine.for %i = 0 to 20 {
    affine.store %x, %a[%i] : memref<20xf32>
  }
  return
}
func.func @part_of_buffer(%a: memref<32xf32>, %x: f32) {
  affine.for %i = 0 to 20 {
    affine.store %x, %a[%i] : memref<32xf32>
  }
  return
}
func.func @recurrence(%a: memref<32xf32>) {
  affine.for %i = 1 to 32 {
    %x = affine.load %a[%i - 1] : memref<32xf32>
    affine.store %x, %a[%i] : memref<32xf32>
  }
  return
}
// OUTPUT:
<stdin>:16:3: remark: can't vectorize: the affine.load on line 17 must follow the affine.store on line 18 (flow dependence at distance (1))
  affine.for %i = 1 to 32 {
  ^
module {
  func.func @whole_buffer(%arg0: memref<20xf32>, %arg1: f32) {
    %0 = vector.broadcast %arg1 : f32 to vector<8xf32>
    affine.for %arg2 = 0 to 13 step 8 {
      vector.transfer_write %0, %arg0[%arg2] {in_bounds = [true]} : vector<8xf32>, memref<20xf32>
    }
    affine.for %arg2 = 16 to 20 step 8 {
      vector.transfer_write %0, %arg0[%arg2] : vector<8xf32>, memref<20xf32>
    } {vector_tail}
    return
  }
  func.func @part_of_buffer(%arg0: memref<32xf32>, %arg1: f32) {
    %0 = vector.broadcast %arg1 : f32 to vector<8xf32>
    affine.for %arg2 = 0 to 13 step 8 {
      vector.transfer_write %0, %arg0[%arg2] {in_bounds = [true]} : vector<8xf32>, memref<32xf32>
    }
    affine.for %arg2 = 16 to 20 step 8 {
      %1 = affine.apply affine_map<(d0) -> (-d0 + 20)>(%arg2)
      %2 = vector.create_mask %1 : vector<8xi1>
      vector.transfer_write %0, %arg0[%arg2], %2 {in_bounds = [true]} : vector<8xf32>, memref<32xf32>
    } {vector_tail}
    return
  }
  func.func @recurrence(%arg0: memref<32xf32>) {
    affine.for %arg1 = 1 to 32 {
      %0 = affine.load %arg0[%arg1 - 1] : memref<32xf32>
      affine.store %0, %arg0[%arg1] : memref<32xf32>
    }
    return
  }
}
