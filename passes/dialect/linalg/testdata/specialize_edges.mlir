// RUN: opt --linalg-specialize-generic-ops

// Named ops have one output.
func.func @generic(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y, %z : memref<4xf32>, memref<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a, %a : f32, f32
  }
  return
}

// A scalar that is spread is a fill, and a plain move a copy.
func.func @generic_2(%s: f32, %y: memref<4xf32>, %x: memref<?xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> ()>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%s : f32) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<?xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// These moves print, write a diagonal, or both spread and transpose.
func.func @generic_3(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4x4xf32>, %w: memref<4x4x4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    vector.print %a : f32
    linalg.yield %a : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%z : memref<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i, j, k) -> (k, j)>,
      affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%z : memref<4x4xf32>) outs(%w : memref<4x4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// These moves reduce, keep the output, or read a diagonal.
func.func @generic_4(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["reduction"]}
      ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i, i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%z : memref<4x4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// A sum of one input with itself is no linalg.add.
func.func @addf(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%z : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %s = arith.addf %a, %a : f32
    linalg.yield %s : f32
  }
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%z : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %s = arith.addf %b, %b : f32
    linalg.yield %s : f32
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0, d0)>
#map2 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @generic(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4xf32>) {
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg1, %arg2 : memref<4xf32>, memref<4xf32>) {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      linalg.yield %in, %in : f32, f32
    }
    return
  }
  func.func @generic_2(%arg0: f32, %arg1: memref<4xf32>, %arg2: memref<?xf32>) {
    linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<4xf32>)
    linalg.copy ins(%arg2 : memref<?xf32>) outs(%arg1 : memref<4xf32>)
    return
  }
  func.func @generic_3(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4x4xf32>, %arg3: memref<4x4x4xf32>) {
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      vector.print %in : f32
      linalg.yield %in : f32
    }
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg2 : memref<4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg2 : memref<4x4xf32>) outs(%arg3 : memref<4x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    return
  }
  func.func @generic_4(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4x4xf32>) {
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["reduction"]} ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %out : f32
    }
    linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel"]} ins(%arg2 : memref<4x4xf32>) outs(%arg1 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    return
  }
  func.func @addf(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4xf32>) {
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : memref<4xf32>, memref<4xf32>) outs(%arg2 : memref<4xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %0 = arith.addf %in, %in : f32
      linalg.yield %0 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : memref<4xf32>, memref<4xf32>) outs(%arg2 : memref<4xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %0 = arith.addf %in_0, %in_0 : f32
      linalg.yield %0 : f32
    }
    return
  }
}
