// pass: --relax-float-order

func.func @sum(%m: memref<64xf32>, %sum: memref<f32>) {
  linalg.reduce ins(%m : memref<64xf32>)
      outs(%sum : memref<f32>) dimensions = [0]
      (%x: f32, %old: f32) {
    %new = arith.addf %old, %x : f32
    linalg.yield %new : f32
  }
  return
}

// -----
// pass: --version-for-overlap

func.func @copy(%from: memref<64xf32>,
                %to: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %from[%i] : memref<64xf32>
    affine.store %x, %to[%i] : memref<64xf32>
  }
  return
}

// -----
// pass: --vectorize-loops

func.func @square(%m: memref<100xf32>) {
  affine.for %i = 0 to 100 {
    %x = affine.load %m[%i] : memref<100xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %m[%i] : memref<100xf32>
  }
  return
}

// -----
// pass: --keep-in-registers
// pass: --interleave-trips

!matrix = memref<64x64xf32>

func.func @row_sums(%in: !matrix,
                    %out: memref<64xf32>) {
  %m, %sums = memref.distinct_objects %in, %out
    : !matrix, memref<64xf32>
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %m[%i, %j] : !matrix
      %old = affine.load %sums[%i] : memref<64xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%i] : memref<64xf32>
    }
  }
  return
}

// -----
// pass: --block-contractions

!matrix = memref<96x96xf32>

func.func @product(%p: !matrix, %q: !matrix,
                   %r: !matrix) {
  %a, %b, %c = memref.distinct_objects %p, %q, %r
    : !matrix, !matrix, !matrix
  affine.for %i = 0 to 96 {
    affine.for %j = 0 to 96 {
      affine.for %k = 0 to 96 {
        %x = affine.load %a[%i, %k] : !matrix
        %y = affine.load %b[%k, %j] : !matrix
        %old = affine.load %c[%i, %j] : !matrix
        %xy = arith.mulf %x, %y : f32
        %new = arith.addf %old, %xy : f32
        affine.store %new, %c[%i, %j] : !matrix
      }
    }
  }
  return
}

// -----
// pass: --drop-unit-rows

!grey = memref<48x64x1xf32>

func.func @clear(%image: !grey, %black: f32) {
  affine.for %y = 0 to 48 {
    affine.for %x = 0 to 64 {
      affine.for %c = 0 to 1 {
        affine.store %black, %image[%y, %x, %c] : !grey
      }
    }
  }
  return
}

// -----
// pass: --join-rows

!image = memref<48x64x3xf32>

func.func @brighten(%image: !image, %gain: f32) {
  affine.for %y = 0 to 48 {
    affine.for %x = 0 to 64 {
      affine.for %c = 0 to 3 {
        %old = affine.load %image[%y, %x, %c] : !image
        %new = arith.mulf %old, %gain : f32
        affine.store %new, %image[%y, %x, %c] : !image
      }
    }
  }
  return
}

// -----
// pass: --flatten-conditionals

func.func @magnitudes(%m: memref<64xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 64 {
    %x = affine.load %m[%i] : memref<64xf32>
    %below = arith.cmpf olt, %x, %zero : f32
    %y = scf.if %below -> f32 {
      %minus = arith.negf %x : f32
      scf.yield %minus : f32
    } else {
      scf.yield %x : f32
    }
    affine.store %y, %m[%i] : memref<64xf32>
  }
  return
}

// -----
// pass: --tile-stencils

!grid = memref<200x200xf32>

func.func @blur(%a: !grid, %b: !grid) {
  %x, %y = memref.distinct_objects %a, %b
    : !grid, !grid
  affine.for %time = 0 to 64 {
    affine.for %i = 1 to 199 {
      affine.for %j = 0 to 200 {
        %up = affine.load %x[%i - 1, %j] : !grid
        %down = affine.load %x[%i + 1, %j] : !grid
        %sum = arith.addf %up, %down : f32
        affine.store %sum, %y[%i, %j] : !grid
      }
    }
    affine.for %i = 1 to 199 {
      affine.for %j = 0 to 200 {
        %new = affine.load %y[%i, %j] : !grid
        affine.store %new, %x[%i, %j] : !grid
      }
    }
  }
  return
}

// -----
// pass: --share-neighbours

!row = memref<66xf64>
!line = vector<8xf64>

func.func @differences(%a: !row, %b: !row) {
  %x, %y = memref.distinct_objects %a, %b
    : !row, !row
  affine.for %i = 1 to 65 step 8 {
    %left = affine.vector_load %x[%i - 1] : !row, !line
    %right = affine.vector_load %x[%i + 1] : !row, !line
    %d = arith.subf %right, %left : !line
    affine.vector_store %d, %y[%i] : !row, !line
  }
  return
}
