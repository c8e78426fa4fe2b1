// RUN: opt --scf-forall-to-parallel --canonicalize --cse --scf-parallel-loop-fusion --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 --canonicalize --mlir-print-local-scope --remarks-filter=.
func.func @same_points(%x: f32) -> memref<10xf32> {
  %a = memref.alloc() : memref<10xf32>
  %b = memref.alloc() : memref<10xf32>
  scf.forall (%i) in (10) {
    memref.store %x, %a[%i] : memref<10xf32>
  }
  scf.forall (%i) in (10) {
    %y = memref.load %a[%i] : memref<10xf32>
    memref.store %y, %b[%i] : memref<10xf32>
  }
  return %b : memref<10xf32>
}
func.func @other_points(%a: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (8) {
    memref.store %x, %a[%i] : memref<8xf32>
  }
  scf.forall (%i) in (8) {
    %y = memref.load %a[%c0] : memref<8xf32>
    vector.print %y : f32
  }
  return
}
// OUTPUT:
<stdin>:19:3: remark: can't fuse parallel: the memref.load on line 20 must follow the memref.store on line 17 of another trip
  scf.forall (%i) in (8) {
  ^
module {
  func.func @same_points(%arg0: f32) -> memref<10xf32> {
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c10 = arith.constant 10 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<10xf32>
    %alloc_0 = memref.alloc() : memref<10xf32>
    scf.parallel (%arg1) = (%c0) to (%c10) step (%c4) {
      %0 = affine.min affine_map<(d0) -> (-d0 + 10, 4)>(%arg1)
      scf.parallel (%arg2) = (%c0) to (%0) step (%c1) {
        %1 = arith.addi %arg2, %arg1 : index
        memref.store %arg0, %alloc[%1] : memref<10xf32>
        %2 = memref.load %alloc[%1] : memref<10xf32>
        memref.store %2, %alloc_0[%1] : memref<10xf32>
        scf.reduce 
      }
      scf.reduce 
    }
    return %alloc_0 : memref<10xf32>
  }
  func.func @other_points(%arg0: memref<8xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c8, %c4) step (%c4, %c1) {
      %0 = arith.addi %arg3, %arg2 : index
      memref.store %arg1, %arg0[%0] : memref<8xf32>
      scf.reduce 
    }
    scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c8, %c4) step (%c4, %c1) {
      %0 = memref.load %arg0[%c0] : memref<8xf32>
      vector.print %0 : f32
      scf.reduce 
    }
    return
  }
}
