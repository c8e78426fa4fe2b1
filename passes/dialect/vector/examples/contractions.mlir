// pattern: contract-to-outer-products
// pass: --lower-vectors
//
// The first factor is transposed, so that each of its columns is a row.

func.func @matmul(%a: vector<3x2xf32>, %b: vector<2x4xf32>, %c: vector<3x4xf32>)
    -> vector<3x4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<3x2xf32>, vector<2x4xf32> into vector<3x4xf32>
  return %sum : vector<3x4xf32>
}

// OUTPUT:
func.func @matmul(%arg0: vector<3x2xf32>, %arg1: vector<2x4xf32>, %arg2: vector<3x4xf32>) -> vector<3x4xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %1 = vector.extract %0[0] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.extract %arg1[0] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.outerproduct %1, %2, %arg2 {kind = #vector.kind<add>} : vector<3xf32>, vector<4xf32>
  %4 = vector.extract %0[1] : vector<3xf32> from vector<2x3xf32>
  %5 = vector.extract %arg1[1] : vector<4xf32> from vector<2x4xf32>
  %6 = vector.outerproduct %4, %5, %3 {kind = #vector.kind<add>} : vector<3xf32>, vector<4xf32>
  return %6 : vector<3x4xf32>
}

// -----
// pattern: contract-to-outer-products
// pass: --lower-vectors
//
// For a vector times a matrix, each step scales one row. Narrow factors are widened first, and a mask is sliced along
// with them.

func.func @vecmat(%x: vector<2xi8>, %m: vector<2x4xi8>, %y: vector<4xi32>,
    %mask: vector<4x2xi1>) -> vector<4xi32> {
  %sum = vector.mask %mask {
    vector.contract {
    indexing_maps = [affine_map<(n, k) -> (k)>,
                     affine_map<(n, k) -> (k, n)>,
                     affine_map<(n, k) -> (n)>],
    iterator_types = ["parallel", "reduction"]
  } %x, %m, %y : vector<2xi8>, vector<2x4xi8> into vector<4xi32>
  } : vector<4x2xi1> -> vector<4xi32>
  return %sum : vector<4xi32>
}

// OUTPUT:
func.func @vecmat(%arg0: vector<2xi8>, %arg1: vector<2x4xi8>, %arg2: vector<4xi32>, %arg3: vector<4x2xi1>) -> vector<4xi32> {
  %0 = vector.transpose %arg3, [1, 0] : vector<4x2xi1> to vector<2x4xi1>
  %1 = vector.extract %arg1[0] : vector<4xi8> from vector<2x4xi8>
  %2 = arith.extsi %1 : vector<4xi8> to vector<4xi32>
  %3 = vector.extract %arg0[0] : i8 from vector<2xi8>
  %4 = arith.extsi %3 : i8 to i32
  %5 = vector.extract %0[0] : vector<4xi1> from vector<2x4xi1>
  %6 = vector.mask %5 { vector.outerproduct %2, %4, %arg2 {kind = #vector.kind<add>} : vector<4xi32>, i32 } : vector<4xi1> -> vector<4xi32>
  %7 = vector.extract %arg1[1] : vector<4xi8> from vector<2x4xi8>
  %8 = arith.extsi %7 : vector<4xi8> to vector<4xi32>
  %9 = vector.extract %arg0[1] : i8 from vector<2xi8>
  %10 = arith.extsi %9 : i8 to i32
  %11 = vector.extract %0[1] : vector<4xi1> from vector<2x4xi1>
  %12 = vector.mask %11 { vector.outerproduct %8, %10, %6 {kind = #vector.kind<add>} : vector<4xi32>, i32 } : vector<4xi1> -> vector<4xi32>
  return %12 : vector<4xi32>
}

// -----
// pattern: contract-to-dots
// pass: --lower-vectors=vector-contract-lowering=dot
//
// Each row is multiplied by the vector and summed, and the accumulator is added last.

func.func @matvec(%m: vector<2x4xf32>, %x: vector<4xf32>, %y: vector<2xf32>)
    -> vector<2xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %x, %y : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %sum : vector<2xf32>
}

// OUTPUT:
func.func @matvec(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = arith.mulf %0, %arg1 : vector<4xf32>
  %2 = vector.reduction <add>, %1 : vector<4xf32> into f32
  %3 = vector.insert %2, %cst [0] : f32 into vector<2xf32>
  %4 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %5 = arith.mulf %4, %arg1 : vector<4xf32>
  %6 = vector.reduction <add>, %5 : vector<4xf32> into f32
  %7 = vector.insert %6, %3 [1] : f32 into vector<2xf32>
  %8 = arith.addf %7, %arg2 : vector<2xf32>
  return %8 : vector<2xf32>
}

// -----
// pattern: contract-to-elementwise
// pass: --lower-vectors=vector-contract-lowering=parallelarith
//
// With one step there is nothing to sum over. A longer reduction is left to `unroll-contract`.

func.func @one_step(%m: vector<4x1xf32>, %x: vector<1xf32>, %y: vector<4xf32>)
    -> vector<4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %x, %y : vector<4x1xf32>, vector<1xf32> into vector<4xf32>
  return %sum : vector<4xf32>
}

func.func @two_steps(%m: vector<4x2xf32>, %x: vector<2xf32>, %y: vector<4xf32>)
    -> vector<4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %x, %y : vector<4x2xf32>, vector<2xf32> into vector<4xf32>
  return %sum : vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @one_step(%arg0: vector<4x1xf32>, %arg1: vector<1xf32>, %arg2: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
  %1 = vector.extract %0[0] : vector<4xf32> from vector<1x4xf32>
  %2 = vector.broadcast %arg1 : vector<1xf32> to vector<4x1xf32>
  %3 = vector.transpose %2, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
  %4 = vector.extract %3[0] : vector<4xf32> from vector<1x4xf32>
  %5 = vector.fma %1, %4, %arg2 : vector<4xf32>
  return %5 : vector<4xf32>
}
func.func @two_steps(%arg0: vector<4x2xf32>, %arg1: vector<2xf32>, %arg2: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4x2xf32>, vector<2xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// -----
// pattern: unroll-contract
// pass: --lower-vectors
//
// A batch loop goes first. What is left in the end is a dot product: a multiplication and a reduction.

func.func @batched_dots(%a: vector<2x4xf16>, %b: vector<2x4xf16>, %c: vector<2xf32>)
    -> vector<2xf32> {
  %dots = vector.contract {
    indexing_maps = [affine_map<(b, k) -> (b, k)>,
                     affine_map<(b, k) -> (b, k)>,
                     affine_map<(b, k) -> (b)>],
    iterator_types = ["parallel", "reduction"]
  } %a, %b, %c : vector<2x4xf16>, vector<2x4xf16> into vector<2xf32>
  return %dots : vector<2xf32>
}

// OUTPUT:
func.func @batched_dots(%arg0: vector<2x4xf16>, %arg1: vector<2x4xf16>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
  %0 = vector.extract %arg0[0] : vector<4xf16> from vector<2x4xf16>
  %1 = vector.extract %arg1[0] : vector<4xf16> from vector<2x4xf16>
  %2 = vector.extract %arg2[0] : f32 from vector<2xf32>
  %3 = arith.extf %0 : vector<4xf16> to vector<4xf32>
  %4 = arith.extf %1 : vector<4xf16> to vector<4xf32>
  %5 = arith.mulf %3, %4 : vector<4xf32>
  %6 = vector.reduction <add>, %5, %2 : vector<4xf32> into f32
  %7 = vector.insert %6, %cst [0] : f32 into vector<2xf32>
  %8 = vector.extract %arg0[1] : vector<4xf16> from vector<2x4xf16>
  %9 = vector.extract %arg1[1] : vector<4xf16> from vector<2x4xf16>
  %10 = vector.extract %arg2[1] : f32 from vector<2xf32>
  %11 = arith.extf %8 : vector<4xf16> to vector<4xf32>
  %12 = arith.extf %9 : vector<4xf16> to vector<4xf32>
  %13 = arith.mulf %11, %12 : vector<4xf32>
  %14 = vector.reduction <add>, %13, %10 : vector<4xf32> into f32
  %15 = vector.insert %14, %7 [1] : f32 into vector<2xf32>
  return %15 : vector<2xf32>
}

// -----
// pattern: unroll-contract
// pass: --lower-vectors
//
// The steps of a reduction loop pass the accumulator on.

func.func @sum_of_products(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %c: f32) -> f32 {
  %sum = vector.contract {
    indexing_maps = [affine_map<(i, j) -> (i, j)>,
                     affine_map<(i, j) -> (i, j)>,
                     affine_map<(i, j) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %a, %b, %c : vector<2x4xf32>, vector<2x4xf32> into f32
  return %sum : f32
}

// OUTPUT:
func.func @sum_of_products(%arg0: vector<2x4xf32>, %arg1: vector<2x4xf32>, %arg2: f32) -> f32 {
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %arg1[0] : vector<4xf32> from vector<2x4xf32>
  %2 = arith.mulf %0, %1 : vector<4xf32>
  %3 = vector.reduction <add>, %2, %arg2 : vector<4xf32> into f32
  %4 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.extract %arg1[1] : vector<4xf32> from vector<2x4xf32>
  %6 = arith.mulf %4, %5 : vector<4xf32>
  %7 = vector.reduction <add>, %6, %3 : vector<4xf32> into f32
  return %7 : f32
}

// -----
// pattern: unroll-contract
// pass: --lower-vectors
//
// Where the loop is not an operand's first dimension, its slice is collected row by row.

func.func @columns(%a: vector<1x2xf32>, %b: vector<2x1xf32>, %c: vector<1x1xf32>)
    -> vector<1x1xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (n, m)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<1x2xf32>, vector<2x1xf32> into vector<1x1xf32>
  return %sum : vector<1x1xf32>
}

// OUTPUT:
func.func @columns(%arg0: vector<1x2xf32>, %arg1: vector<2x1xf32>, %arg2: vector<1x1xf32>) -> vector<1x1xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<1xf32>
  %cst_0 = arith.constant dense<0.000000e+00> : vector<2xf32>
  %cst_1 = arith.constant dense<0.000000e+00> : vector<1x1xf32>
  %0 = vector.extract %arg0[0] : vector<2xf32> from vector<1x2xf32>
  %1 = vector.extract %arg2[0, 0] : f32 from vector<1x1xf32>
  %2 = vector.extract %arg1[0, 0] : f32 from vector<2x1xf32>
  %3 = vector.insert %2, %cst_0 [0] : f32 into vector<2xf32>
  %4 = vector.extract %arg1[1, 0] : f32 from vector<2x1xf32>
  %5 = vector.insert %4, %3 [1] : f32 into vector<2xf32>
  %6 = arith.mulf %0, %5 : vector<2xf32>
  %7 = vector.reduction <add>, %6, %1 : vector<2xf32> into f32
  %8 = vector.insert %7, %cst [0] : f32 into vector<1xf32>
  %9 = vector.insert %8, %cst_1 [0] : vector<1xf32> into vector<1x1xf32>
  return %9 : vector<1x1xf32>
}

// -----
// pattern: outer-product-to-fmas
// pass: --lower-vectors
//
// Only sums of floats have a fused op. Without an accumulator, just the product is left.

func.func @floats(%column: vector<2xf32>, %row: vector<4xf32>, %c: vector<2x4xf32>)
    -> vector<2x4xf32> {
  %sum = vector.outerproduct %column, %row, %c : vector<2xf32>, vector<4xf32>
  return %sum : vector<2x4xf32>
}

func.func @by_scalar(%v: vector<4xi32>, %x: i32, %c: vector<4xi32>)
    -> (vector<4xi32>, vector<4xi32>) {
  %scaled = vector.outerproduct %v, %x : vector<4xi32>, i32
  %larger = vector.outerproduct %v, %x, %c {kind = #vector.kind<maxsi>} : vector<4xi32>, i32
  return %scaled, %larger : vector<4xi32>, vector<4xi32>
}

// OUTPUT:
func.func @floats(%arg0: vector<2xf32>, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
  %1 = vector.broadcast %0 : f32 to vector<4xf32>
  %2 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.fma %1, %arg1, %2 : vector<4xf32>
  %4 = vector.insert %3, %cst [0] : vector<4xf32> into vector<2x4xf32>
  %5 = vector.extract %arg0[1] : f32 from vector<2xf32>
  %6 = vector.broadcast %5 : f32 to vector<4xf32>
  %7 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  %8 = vector.fma %6, %arg1, %7 : vector<4xf32>
  %9 = vector.insert %8, %4 [1] : vector<4xf32> into vector<2x4xf32>
  return %9 : vector<2x4xf32>
}
func.func @by_scalar(%arg0: vector<4xi32>, %arg1: i32, %arg2: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %0 = vector.broadcast %arg1 : i32 to vector<4xi32>
  %1 = arith.muli %arg0, %0 : vector<4xi32>
  %2 = vector.broadcast %arg1 : i32 to vector<4xi32>
  %3 = arith.muli %arg0, %2 : vector<4xi32>
  %4 = arith.maxsi %3, %arg2 : vector<4xi32>
  return %1, %4 : vector<4xi32>, vector<4xi32>
}

// -----
// pattern: unroll-contract
// pass: --lower-vectors
//
// The factors are converted to the accumulator's type, whatever that is. Integers count as signed.

func.func @integers(%a: vector<4xi32>, %float: f32, %index: index, %byte: i8)
    -> (f32, index, i8) {
  %as_float = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %float : vector<4xi32>, vector<4xi32> into f32
  %as_index = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %index : vector<4xi32>, vector<4xi32> into index
  %as_byte = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %byte : vector<4xi32>, vector<4xi32> into i8
  return %as_float, %as_index, %as_byte : f32, index, i8
}

// OUTPUT:
func.func @integers(%arg0: vector<4xi32>, %arg1: f32, %arg2: index, %arg3: i8) -> (f32, index, i8) {
  %0 = arith.sitofp %arg0 : vector<4xi32> to vector<4xf32>
  %1 = arith.sitofp %arg0 : vector<4xi32> to vector<4xf32>
  %2 = arith.mulf %0, %1 : vector<4xf32>
  %3 = vector.reduction <add>, %2, %arg1 : vector<4xf32> into f32
  %4 = arith.index_cast %arg0 : vector<4xi32> to vector<4xindex>
  %5 = arith.index_cast %arg0 : vector<4xi32> to vector<4xindex>
  %6 = arith.muli %4, %5 : vector<4xindex>
  %7 = vector.reduction <add>, %6, %arg2 : vector<4xindex> into index
  %8 = arith.trunci %arg0 : vector<4xi32> to vector<4xi8>
  %9 = arith.trunci %arg0 : vector<4xi32> to vector<4xi8>
  %10 = arith.muli %8, %9 : vector<4xi8>
  %11 = vector.reduction <add>, %10, %arg3 : vector<4xi8> into i8
  return %3, %7, %11 : f32, index, i8
}

// -----
// pattern: contract-to-dots
// pass: --lower-vectors=vector-contract-lowering=dot
//
// The products must be added. Their maximum is left to `unroll-contract`.

func.func @kinds(%m: vector<1x4xf32>, %x: vector<4xf32>, %y: vector<1xf32>)
    -> (vector<1xf32>, vector<1xf32>) {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %x, %y : vector<1x4xf32>, vector<4xf32> into vector<1xf32>
  %peak = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"], kind = #vector.kind<maximumf>
  } %m, %x, %y : vector<1x4xf32>, vector<4xf32> into vector<1xf32>
  return %sum, %peak : vector<1xf32>, vector<1xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @kinds(%arg0: vector<1x4xf32>, %arg1: vector<4xf32>, %arg2: vector<1xf32>) -> (vector<1xf32>, vector<1xf32>) {
  %cst = arith.constant dense<0.000000e+00> : vector<1xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<1x4xf32>
  %1 = arith.mulf %0, %arg1 : vector<4xf32>
  %2 = vector.reduction <add>, %1 : vector<4xf32> into f32
  %3 = vector.insert %2, %cst [0] : f32 into vector<1xf32>
  %4 = arith.addf %3, %arg2 : vector<1xf32>
  %5 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maximumf>} %arg0, %arg1, %arg2 : vector<1x4xf32>, vector<4xf32> into vector<1xf32>
  return %4, %5 : vector<1xf32>, vector<1xf32>
}

// -----
// pattern: contract-to-outer-products
// pass: --lower-vectors
//
// A scalable reduction has no fixed number of steps.

func.func @steps(%x: vector<1xf32>, %m: vector<1x4xf32>, %long_x: vector<[2]xf32>,
    %long_m: vector<[2]x4xf32>, %y: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %fixed = vector.contract {
    indexing_maps = [affine_map<(n, k) -> (k)>,
                     affine_map<(n, k) -> (k, n)>,
                     affine_map<(n, k) -> (n)>],
    iterator_types = ["parallel", "reduction"]
  } %x, %m, %y : vector<1xf32>, vector<1x4xf32> into vector<4xf32>
  %stays = vector.contract {
    indexing_maps = [affine_map<(n, k) -> (k)>,
                     affine_map<(n, k) -> (k, n)>,
                     affine_map<(n, k) -> (n)>],
    iterator_types = ["parallel", "reduction"]
  } %long_x, %long_m, %y : vector<[2]xf32>, vector<[2]x4xf32> into vector<4xf32>
  return %fixed, %stays : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @steps(%arg0: vector<1xf32>, %arg1: vector<1x4xf32>, %arg2: vector<[2]xf32>, %arg3: vector<[2]x4xf32>, %arg4: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.extract %arg1[0] : vector<4xf32> from vector<1x4xf32>
  %1 = vector.extract %arg0[0] : f32 from vector<1xf32>
  %2 = vector.outerproduct %0, %1, %arg4 {kind = #vector.kind<add>} : vector<4xf32>, f32
  %3 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg2, %arg3, %arg4 : vector<[2]xf32>, vector<[2]x4xf32> into vector<4xf32>
  return %2, %3 : vector<4xf32>, vector<4xf32>
}
