// pattern: reduction-to-contract
// pass: --vector-find-contractions
//
// The products must be added. Their maximum stays a reduction.

func.func @products(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %acc: vector<2xf32>)
    -> (vector<2xf32>, vector<2xf32>) {
  %products = arith.mulf %a, %b : vector<2x4xf32>
  %dots = vector.multi_reduction <add>, %products, %acc [1]
      : vector<2x4xf32> to vector<2xf32>
  %peaks = vector.multi_reduction <maximumf>, %products, %acc [1]
      : vector<2x4xf32> to vector<2xf32>
  return %dots, %peaks : vector<2xf32>, vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
func.func @products(%arg0: vector<2x4xf32>, %arg1: vector<2x4xf32>, %arg2: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %0 = arith.mulf %arg0, %arg1 : vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<2x4xf32> into vector<2xf32>
  %2 = vector.multi_reduction <maximumf>, %0, %arg2 [1] : vector<2x4xf32> to vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}

// -----
// pattern: contract-of-broadcast
// pass: --vector-find-contractions
//
// A factor need not be repeated along a parallel loop. Along a reduction it must, or that loop would no longer be one.

func.func @parallel(%m: vector<2x4xf32>, %x: vector<4xf32>, %y: vector<2xf32>)
    -> vector<2xf32> {
  %xs = vector.broadcast %x : vector<4xf32> to vector<2x4xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %xs, %y : vector<2x4xf32>, vector<2x4xf32> into vector<2xf32>
  return %sum : vector<2xf32>
}

func.func @reduced(%m: vector<2x4xf32>, %x: vector<4xf32>, %y: f32) -> f32 {
  %xs = vector.broadcast %x : vector<4xf32> to vector<2x4xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(j, k) -> (j, k)>,
                     affine_map<(j, k) -> (j, k)>,
                     affine_map<(j, k) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %m, %xs, %y : vector<2x4xf32>, vector<2x4xf32> into f32
  return %sum : f32
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0, d1) -> ()>
func.func @parallel(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @reduced(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> f32 {
  %0 = vector.broadcast %arg1 : vector<4xf32> to vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [#map, #map, #map3], iterator_types = ["reduction", "reduction"], kind = #vector.kind<add>} %arg0, %0, %arg2 : vector<2x4xf32>, vector<2x4xf32> into f32
  return %1 : f32
}

// -----
// pattern: contract-of-broadcast
// pass: --vector-find-contractions
//
// A loop of one step that neither factor needs is dropped.

func.func @unit(%a: vector<4xf32>, %b: vector<4xf32>, %y: f32) -> f32 {
  %row_a = vector.broadcast %a : vector<4xf32> to vector<1x4xf32>
  %row_b = vector.broadcast %b : vector<4xf32> to vector<1x4xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(j, k) -> (j, k)>,
                     affine_map<(j, k) -> (j, k)>,
                     affine_map<(j, k) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %row_a, %row_b, %y : vector<1x4xf32>, vector<1x4xf32> into f32
  return %sum : f32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @unit(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> f32 {
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xf32>, vector<4xf32> into f32
  return %0 : f32
}

// -----
// pattern: contract-of-transpose
// pass: --vector-find-contractions
//
// The map reads the matrix in the other order, at no cost.

func.func @matvec(%m: vector<4x2xf32>, %x: vector<4xf32>, %y: vector<2xf32>)
    -> vector<2xf32> {
  %turned = vector.transpose %m, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>,
                     affine_map<(m, k) -> (k)>,
                     affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %turned, %x, %y : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %sum : vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @matvec(%arg0: vector<4x2xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4x2xf32>, vector<4xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// -----
// pattern: transpose-of-contract
// pass: --vector-find-contractions
//
// The result's transpose undoes the accumulator's, so both go.

func.func @matmul(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<4x2xf32>)
    -> vector<4x2xf32> {
  %turned = vector.transpose %c, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %turned : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %back = vector.transpose %sum, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %back : vector<4x2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
func.func @matmul(%arg0: vector<2x3xf32>, %arg1: vector<3x4xf32>, %arg2: vector<4x2xf32>) -> vector<4x2xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x3xf32>, vector<3x4xf32> into vector<4x2xf32>
  return %0 : vector<4x2xf32>
}

// -----
// pattern: sink-transpose
// pass: --vector-find-contractions
//
// Every operand must be transposed alike, or be a constant.

func.func @sums(%a: vector<2x3xf32>, %b: vector<2x3xf32>, %other: vector<3x2xf32>)
    -> (vector<3x2xf32>, vector<3x2xf32>) {
  %turned_a = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %turned_b = vector.transpose %b, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %sum = arith.addf %turned_a, %turned_b : vector<3x2xf32>
  %two = arith.constant dense<2.0> : vector<3x2xf32>
  %twice = arith.mulf %sum, %two : vector<3x2xf32>
  %stays = arith.subf %turned_a, %other : vector<3x2xf32>
  return %twice, %stays : vector<3x2xf32>, vector<3x2xf32>
}

// OUTPUT:
func.func @sums(%arg0: vector<2x3xf32>, %arg1: vector<2x3xf32>, %arg2: vector<3x2xf32>) -> (vector<3x2xf32>, vector<3x2xf32>) {
  %cst = arith.constant dense<2.000000e+00> : vector<2x3xf32>
  %0 = vector.transpose %arg0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = arith.addf %arg0, %arg1 : vector<2x3xf32>
  %2 = arith.mulf %1, %cst : vector<2x3xf32>
  %3 = vector.transpose %2, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %4 = arith.subf %0, %arg2 : vector<3x2xf32>
  return %3, %4 : vector<3x2xf32>, vector<3x2xf32>
}

// -----
// pattern: sink-broadcast
// pass: --vector-find-contractions
//
// Every operand must be a broadcast from one shape, or a splat.

func.func @sums(%x: f32, %y: f32, %other: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %xs = vector.broadcast %x : f32 to vector<4xf32>
  %ys = vector.broadcast %y : f32 to vector<4xf32>
  %sum = arith.addf %xs, %ys : vector<4xf32>
  %two = arith.constant dense<2.0> : vector<4xf32>
  %twice = arith.mulf %sum, %two : vector<4xf32>
  %stays = arith.subf %xs, %other : vector<4xf32>
  return %twice, %stays : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @sums(%arg0: f32, %arg1: f32, %arg2: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %cst = arith.constant 2.000000e+00 : f32
  %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
  %1 = arith.addf %arg0, %arg1 : f32
  %2 = arith.mulf %1, %cst : f32
  %3 = vector.broadcast %2 : f32 to vector<4xf32>
  %4 = arith.subf %0, %arg2 : vector<4xf32>
  return %3, %4 : vector<4xf32>, vector<4xf32>
}

// -----
// pattern: extract-before-computing
// pass: --vector-find-contractions
//
// It pays only if nothing else needs the whole result.

func.func @lanes(%a: vector<4xf32>, %b: vector<4xf32>) -> (f32, f32, vector<4xf32>) {
  %sum = arith.addf %a, %b : vector<4xf32>
  %of_sum = vector.extract %sum[1] : f32 from vector<4xf32>
  %product = arith.mulf %a, %b : vector<4xf32>
  %of_product = vector.extract %product[1] : f32 from vector<4xf32>
  return %of_sum, %of_product, %product : f32, f32, vector<4xf32>
}

// OUTPUT:
func.func @lanes(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> (f32, f32, vector<4xf32>) {
  %0 = vector.extract %arg0[1] : f32 from vector<4xf32>
  %1 = vector.extract %arg1[1] : f32 from vector<4xf32>
  %2 = arith.addf %0, %1 : f32
  %3 = arith.mulf %arg0, %arg1 : vector<4xf32>
  %4 = vector.extract %3[1] : f32 from vector<4xf32>
  return %2, %4, %3 : f32, f32, vector<4xf32>
}

// -----
// pattern: transpose-of-contract
// pass: --vector-find-contractions
//
// Without a transposed accumulator, the result's transpose would only move there.

func.func @products(%a: vector<2x2xf32>, %c: vector<2x2xf32>)
    -> (vector<2x2xf32>, vector<2x2xf32>) {
  %turned = vector.transpose %c, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %a, %turned : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %back = vector.transpose %sum, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %plain = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %a, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %stays = vector.transpose %plain, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %back, %stays : vector<2x2xf32>, vector<2x2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1)>
func.func @products(%arg0: vector<2x2xf32>, %arg1: vector<2x2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %1 = vector.contract {indexing_maps = [#map, #map1, #map3], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %0, %2 : vector<2x2xf32>, vector<2x2xf32>
}
