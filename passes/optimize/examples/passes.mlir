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

// OUTPUT:
func.func @sum(%arg0: memref<64xf32>, %arg1: memref<f32>) {
  linalg.reduce { arith.addf {fastmath = #arith.fastmath<reassoc,contract>} } ins(%arg0 : memref<64xf32>) outs(%arg1 : memref<f32>) dimensions = [0] 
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

// OUTPUT:
func.func private @copy_distinct(%arg0: memref<64xf32>, %arg1: memref<64xf32>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<64xf32>, memref<64xf32>
  affine.for %arg2 = 0 to 64 {
    %1 = affine.load %0#0[%arg2] : memref<64xf32>
    affine.store %1, %0#1[%arg2] : memref<64xf32>
  }
  return
}
func.func private @copy_overlapping(%arg0: memref<64xf32>, %arg1: memref<64xf32>) attributes {overlapping} {
  affine.for %arg2 = 0 to 64 {
    %0 = affine.load %arg0[%arg2] : memref<64xf32>
    affine.store %0, %arg1[%arg2] : memref<64xf32>
  }
  return
}
func.func @copy(%arg0: memref<64xf32>, %arg1: memref<64xf32>) {
  %true = arith.constant true
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<64xf32> -> memref<f32>, index, index, index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.addi %offset, %c1 : index
  %1 = arith.subi %sizes, %c1 : index
  %2 = arith.muli %1, %strides : index
  %3 = arith.minsi %2, %c0 : index
  %4 = arith.addi %offset, %3 : index
  %5 = arith.maxsi %2, %c0 : index
  %6 = arith.addi %0, %5 : index
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<64xf32> -> index
  %c4 = arith.constant 4 : index
  %7 = arith.muli %4, %c4 : index
  %8 = arith.addi %intptr, %7 : index
  %9 = arith.muli %6, %c4 : index
  %10 = arith.addi %intptr, %9 : index
  %base_buffer_0, %offset_1, %sizes_2, %strides_3 = memref.extract_strided_metadata %arg1 : memref<64xf32> -> memref<f32>, index, index, index
  %c0_4 = arith.constant 0 : index
  %c1_5 = arith.constant 1 : index
  %11 = arith.addi %offset_1, %c1_5 : index
  %12 = arith.subi %sizes_2, %c1_5 : index
  %13 = arith.muli %12, %strides_3 : index
  %14 = arith.minsi %13, %c0_4 : index
  %15 = arith.addi %offset_1, %14 : index
  %16 = arith.maxsi %13, %c0_4 : index
  %17 = arith.addi %11, %16 : index
  %intptr_6 = memref.extract_aligned_pointer_as_index %arg1 : memref<64xf32> -> index
  %c4_7 = arith.constant 4 : index
  %18 = arith.muli %15, %c4_7 : index
  %19 = arith.addi %intptr_6, %18 : index
  %20 = arith.muli %17, %c4_7 : index
  %21 = arith.addi %intptr_6, %20 : index
  %22 = arith.cmpi ule, %21, %8 : index
  %23 = arith.cmpi ule, %10, %19 : index
  %24 = arith.ori %22, %23 : i1
  %25 = arith.andi %true, %24 : i1
  scf.if %25 {
    func.call @copy_distinct(%arg0, %arg1) : (memref<64xf32>, memref<64xf32>) -> ()
  } else {
    func.call @copy_overlapping(%arg0, %arg1) : (memref<64xf32>, memref<64xf32>) -> ()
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

// OUTPUT:
#map = affine_map<(d0) -> (-d0 + 100)>
func.func @square(%arg0: memref<100xf32>) {
  %c96 = arith.constant 96 : index
  affine.for %arg1 = 0 to 96 step 8 {
    %4 = affine.vector_load %arg0[%arg1] : memref<100xf32>, vector<8xf32>
    %5 = arith.mulf %4, %4 : vector<8xf32>
    affine.vector_store %5, %arg0[%arg1] : memref<100xf32>, vector<8xf32>
  }
  %0 = affine.apply #map(%c96)
  %1 = vector.create_mask %0 : vector<8xi1>
  %cst = arith.constant dense<0.000000e+00> : vector<8xf32>
  %2 = vector.maskedload %arg0[%c96], %1, %cst : memref<100xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
  %3 = arith.mulf %2, %2 : vector<8xf32>
  vector.maskedstore %arg0[%c96], %1, %3 : memref<100xf32>, vector<8xi1>, vector<8xf32>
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

// OUTPUT:
func.func @row_sums(%arg0: memref<64x64xf32>, %arg1: memref<64xf32>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<64x64xf32>, memref<64xf32>
  affine.for %arg2 = 0 to 64 {
    %1 = affine.load %0#1[%arg2] : memref<64xf32>
    %2 = affine.for %arg3 = 0 to 64 iter_args(%arg4 = %1) -> (f32) {
      %3 = affine.load %0#0[%arg2, %arg3] : memref<64x64xf32>
      %4 = arith.addf %arg4, %3 : f32
      affine.yield %4 : f32
    }
    affine.store %2, %0#1[%arg2] : memref<64xf32>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0 + 2)>
#map2 = affine_map<(d0) -> (d0 + 3)>
#map3 = affine_map<(d0) -> (d0 + 4)>
#map4 = affine_map<(d0) -> (d0 + 5)>
#map5 = affine_map<(d0) -> (d0 + 6)>
#map6 = affine_map<(d0) -> (d0 + 7)>
func.func @row_sums(%arg0: memref<64x64xf32>, %arg1: memref<64xf32>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<64x64xf32>, memref<64xf32>
  affine.for %arg2 = 0 to 64 step 8 {
    affine.for %arg3 = 0 to 64 {
      %1 = affine.load %0#0[%arg2, %arg3] : memref<64x64xf32>
      %2 = affine.load %0#1[%arg2] : memref<64xf32>
      %3 = arith.addf %2, %1 : f32
      affine.store %3, %0#1[%arg2] : memref<64xf32>
      %4 = affine.apply #map(%arg2)
      %5 = affine.load %0#0[%4, %arg3] : memref<64x64xf32>
      %6 = affine.load %0#1[%4] : memref<64xf32>
      %7 = arith.addf %6, %5 : f32
      affine.store %7, %0#1[%4] : memref<64xf32>
      %8 = affine.apply #map1(%arg2)
      %9 = affine.load %0#0[%8, %arg3] : memref<64x64xf32>
      %10 = affine.load %0#1[%8] : memref<64xf32>
      %11 = arith.addf %10, %9 : f32
      affine.store %11, %0#1[%8] : memref<64xf32>
      %12 = affine.apply #map2(%arg2)
      %13 = affine.load %0#0[%12, %arg3] : memref<64x64xf32>
      %14 = affine.load %0#1[%12] : memref<64xf32>
      %15 = arith.addf %14, %13 : f32
      affine.store %15, %0#1[%12] : memref<64xf32>
      %16 = affine.apply #map3(%arg2)
      %17 = affine.load %0#0[%16, %arg3] : memref<64x64xf32>
      %18 = affine.load %0#1[%16] : memref<64xf32>
      %19 = arith.addf %18, %17 : f32
      affine.store %19, %0#1[%16] : memref<64xf32>
      %20 = affine.apply #map4(%arg2)
      %21 = affine.load %0#0[%20, %arg3] : memref<64x64xf32>
      %22 = affine.load %0#1[%20] : memref<64xf32>
      %23 = arith.addf %22, %21 : f32
      affine.store %23, %0#1[%20] : memref<64xf32>
      %24 = affine.apply #map5(%arg2)
      %25 = affine.load %0#0[%24, %arg3] : memref<64x64xf32>
      %26 = affine.load %0#1[%24] : memref<64xf32>
      %27 = arith.addf %26, %25 : f32
      affine.store %27, %0#1[%24] : memref<64xf32>
      %28 = affine.apply #map6(%arg2)
      %29 = affine.load %0#0[%28, %arg3] : memref<64x64xf32>
      %30 = affine.load %0#1[%28] : memref<64xf32>
      %31 = arith.addf %30, %29 : f32
      affine.store %31, %0#1[%28] : memref<64xf32>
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

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 16)>
func.func @product(%arg0: memref<96x96xf32>, %arg1: memref<96x96xf32>, %arg2: memref<96x96xf32>) {
  %alloca = memref.alloca() {alignment = 64 : i64} : memref<96x16xf32>
  %0:3 = memref.distinct_objects %arg0, %arg1, %arg2 : memref<96x96xf32>, memref<96x96xf32>, memref<96x96xf32>
  affine.for %arg3 = 0 to 96 step 16 {
    affine.for %arg4 = 0 to 96 {
      affine.for %arg5 = #map(%arg3) to #map1(%arg3) {
        %1 = affine.load %0#1[%arg4, %arg5] : memref<96x96xf32>
        affine.store %1, %alloca[%arg4, %arg5 - %arg3] : memref<96x16xf32>
      }
    }
    affine.for %arg4 = 0 to 96 {
      affine.for %arg5 = #map(%arg3) to #map1(%arg3) {
        affine.for %arg6 = 0 to 96 {
          %1 = affine.load %0#0[%arg4, %arg6] : memref<96x96xf32>
          %2 = affine.load %alloca[%arg6, %arg5 - %arg3] : memref<96x16xf32>
          %3 = affine.load %0#2[%arg4, %arg5] : memref<96x96xf32>
          %4 = arith.mulf %1, %2 : f32
          %5 = arith.addf %3, %4 : f32
          affine.store %5, %0#2[%arg4, %arg5] : memref<96x96xf32>
        }
      } {lanes = 16 : i64}
    } {jam = 5 : i64}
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

// OUTPUT:
func.func @clear(%arg0: memref<48x64x1xf32>, %arg1: f32) {
  %collapse_shape = memref.collapse_shape %arg0 [[0], [1, 2]] : memref<48x64x1xf32> into memref<48x64xf32>
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 48 {
    affine.for %arg3 = 0 to 64 {
      affine.store %arg1, %collapse_shape[%arg2, %arg3] : memref<48x64xf32>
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

// OUTPUT:
func.func @brighten(%arg0: memref<48x64x3xf32>, %arg1: f32) {
  %collapse_shape = memref.collapse_shape %arg0 [[0], [1, 2]] : memref<48x64x3xf32> into memref<48x192xf32>
  affine.for %arg2 = 0 to 48 {
    affine.for %arg3 = 0 to 192 {
      %0 = affine.load %collapse_shape[%arg2, %arg3] : memref<48x192xf32>
      %1 = arith.mulf %0, %arg1 : f32
      affine.store %1, %collapse_shape[%arg2, %arg3] : memref<48x192xf32>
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

// OUTPUT:
func.func @magnitudes(%arg0: memref<64xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  affine.for %arg1 = 0 to 64 {
    %0 = affine.load %arg0[%arg1] : memref<64xf32>
    %1 = arith.cmpf olt, %0, %cst : f32
    %2 = arith.negf %0 : f32
    %3 = arith.select %1, %2, %0 : f32
    affine.store %3, %arg0[%arg1] : memref<64xf32>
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

// OUTPUT:
#map = affine_map<() -> (199, 199)>
#map1 = affine_map<()[s0] -> (s0 + 64)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0) -> (d0 + 32)>
#map4 = affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2, 1)>
#map5 = affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 + 16, 199)>
#map6 = affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 - 1, 1)>
#map7 = affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 + 15, 199)>
func.func @blur(%arg0: memref<200x200xf32>, %arg1: memref<200x200xf32>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<200x200xf32>, memref<200x200xf32>
  %1 = affine.max #map()
  affine.for %arg2 = 0 to 64 step 32 {
    affine.for %arg3 = 1 to #map1()[%1] step 16 {
      affine.for %arg4 = #map2(%arg2) to #map3(%arg2) {
        affine.for %arg5 = max #map4(%arg3, %arg4, %arg2) to min #map5(%arg3, %arg4, %arg2) {
          affine.for %arg6 = 0 to 200 {
            %2 = affine.load %0#0[%arg5 - 1, %arg6] : memref<200x200xf32>
            %3 = affine.load %0#0[%arg5 + 1, %arg6] : memref<200x200xf32>
            %4 = arith.addf %2, %3 : f32
            affine.store %4, %0#1[%arg5, %arg6] : memref<200x200xf32>
          }
        }
        affine.for %arg5 = max #map6(%arg3, %arg4, %arg2) to min #map7(%arg3, %arg4, %arg2) {
          affine.for %arg6 = 0 to 200 {
            %2 = affine.load %0#1[%arg5, %arg6] : memref<200x200xf32>
            affine.store %2, %0#0[%arg5, %arg6] : memref<200x200xf32>
          }
        }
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

// OUTPUT:
func.func @differences(%arg0: memref<66xf64>, %arg1: memref<66xf64>) {
  %0:2 = memref.distinct_objects %arg0, %arg1 : memref<66xf64>, memref<66xf64>
  %1 = affine.vector_load %0#0[0] : memref<66xf64>, vector<8xf64>
  %2 = vector.shuffle %1, %1 [2, 3, 4, 5, 6, 7, 8, 9] : vector<8xf64>, vector<8xf64>
  %3 = affine.for %arg2 = 1 to 65 step 8 iter_args(%arg3 = %2) -> (vector<8xf64>) {
    %4 = affine.vector_load %0#0[%arg2 + 1] : memref<66xf64>, vector<8xf64>
    %5 = vector.shuffle %arg3, %4 [6, 7, 8, 9, 10, 11, 12, 13] : vector<8xf64>, vector<8xf64>
    %6 = vector.shuffle %arg3, %4 [8, 9, 10, 11, 12, 13, 14, 15] : vector<8xf64>, vector<8xf64>
    %7 = arith.subf %6, %5 : vector<8xf64>
    affine.vector_store %7, %0#1[%arg2] : memref<66xf64>, vector<8xf64>
    affine.yield %4 : vector<8xf64>
  }
  return
}
