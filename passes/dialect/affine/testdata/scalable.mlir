// RUN: opt --affine-loop-interchange --affine-loop-fusion=maximal --affine-data-copy-generate=fast-mem-capacity=1 --affine-scalrep --affine-carry-accumulators --affine-loop-tile --mlir-print-local-scope

// How many elements a scalable vector covers is unknown, so it may touch any of its buffer. No buffer shrinks or is copied for it.
func.func @stores_then_loads(%v: vector<[4]xf32>, %x: f32) {
  %between = memref.alloc() : memref<64x64xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.vector_store %v, %between[%i, %j] : memref<64x64xf32>, vector<[4]xf32>
      %first = affine.load %between[%i, %j] : memref<64x64xf32>
    }
  }
  affine.for %i = 0 to 8 {
    %last = affine.load %between[%i, 8] : memref<64x64xf32>
  }
  return
}

func.func @loads(%x: f32) {
  %between = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    affine.store %x, %between[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.vector_load %between[%i] : memref<64xf32>, vector<[4]xf32>
  }
  return
}

// OUTPUT:
module {
  func.func @stores_then_loads(%arg0: vector<[4]xf32>, %arg1: f32) {
    %c8 = arith.constant 8 : index
    %alloc = memref.alloc() : memref<64x64xf32>
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = 0 to 8 {
        affine.vector_store %arg0, %alloc[%arg2, %arg3] : memref<64x64xf32>, vector<[4]xf32>
        %0 = affine.load %alloc[%arg2, %arg3] : memref<64x64xf32>
      }
    }
    %c0 = arith.constant 0 : index
    %c8_0 = arith.constant 8 : index
    %alloc_1 = memref.alloc() : memref<8x1xf32, 1>
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 1)>(%arg2) {
        %0 = affine.load %alloc[%arg3, 8] : memref<64x64xf32>
        affine.store %0, %alloc_1[%arg3, 0] : memref<8x1xf32, 1>
      }
    }
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 1)>(%arg2) {
        %0 = affine.apply affine_map<(d0) -> (d0)>(%arg3)
        %1 = affine.apply affine_map<(d0) -> (8)>(%arg3)
        %2 = affine.load %alloc_1[%arg3, 0] : memref<8x1xf32, 1>
      }
    }
    memref.dealloc %alloc_1 : memref<8x1xf32, 1>
    return
  }
  func.func @loads(%arg0: f32) {
    %alloc = memref.alloc() : memref<64xf32>
    affine.for %arg1 = 0 to 8 step 4 {
      affine.for %arg2 = affine_map<(d0) -> (d0)>(%arg1) to affine_map<(d0) -> (d0 + 4)>(%arg1) {
        affine.for %arg3 = 0 to 64 {
          affine.store %arg0, %alloc[%arg3] : memref<64xf32>
        }
        %0 = affine.vector_load %alloc[%arg2] : memref<64xf32>, vector<[4]xf32>
      }
    }
    return
  }
}
