// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// The range of a counter decides a remainder only if it lies within one period.
func.func @apply() {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<(i) -> (i mod 4)>(%i)
    vector.print %0 : index
    %1 = affine.apply affine_map<(i) -> (i mod 3)>(%i)
    vector.print %1 : index
    %2 = affine.apply affine_map<(i) -> ((i - 1) mod 4)>(%i)
    vector.print %2 : index
    %3 = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
    vector.print %3 : index
  }
  return
}

// A cast that is stored is no cast of the buffer.
func.func @load(%x: memref<4xf32>, %m: memref<1xmemref<?xf32>>, %n: memref<4xf32, strided<[?]>>, %v: vector<4xf32>) -> f32 {
  %0 = memref.cast %x : memref<4xf32> to memref<?xf32>
  affine.store %0, %m[0] : memref<1xmemref<?xf32>>
  %1 = memref.cast %n : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[1]>>
  affine.vector_store %v, %1[0] : memref<4xf32, strided<[1]>>, vector<4xf32>
  %2 = affine.load %1[0] : memref<4xf32, strided<[1]>>
  return %2 : f32
}

// An element of a table is known at a constant position within it.
memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
memref.global constant @outside : memref<2xi32>
func.func @load_2(%i: index) -> (i32, i32, i32, i32, i32) {
  %0 = memref.get_global @table : memref<2xi32>
  %1 = affine.load %0[0] : memref<2xi32>
  %2 = affine.load %0[%i] : memref<2xi32>
  %3 = affine.load %0[2] : memref<2xi32>
  %4 = affine.load %0[-1] : memref<2xi32>
  %5 = memref.get_global @outside : memref<2xi32>
  %6 = affine.load %5[0] : memref<2xi32>
  return %1, %2, %3, %4, %6 : i32, i32, i32, i32, i32
}

// Results that divide are left in their order.
func.func @min(%x: index, %y: index) -> index {
  %0 = affine.min affine_map<()[a, b] -> (b floordiv 2, a)>()[%x, %y]
  return %0 : index
}

// The first digit also holds the digits that it has no bound for.
func.func @delinearize_index(%a: index, %b: index, %c: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (2, 3, 4) : index
  %1, %2 = affine.delinearize_index %0 into (3, 4) : index, index
  return %1, %2 : index, index
}

// Two bounds that are left out are not known to be equal.
func.func @delinearize_index_2(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (4) : index
  %1, %2 = affine.delinearize_index %0 into (4) : index, index
  return %1, %2 : index, index
}

// The last bound is unknown, or no product of the others.
func.func @delinearize_index_3(%a: index, %b: index, %n: index) -> (index, index, index, index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (2, %n) : index
  %1, %2, %3 = affine.delinearize_index %0 into (2, 3, 4) : index, index, index
  %4 = affine.linearize_index disjoint [%a, %b] by (2, 12) : index
  %5, %6, %7 = affine.delinearize_index %4 into (2, %n, 4) : index, index, index
  return %1, %2, %3, %5, %6, %7 : index, index, index, index, index, index
}

// The digits are joined in another order, or by other bounds.
func.func @linearize_index(%x: index, %y: index) -> (index, index, index) {
  %0, %1, %2 = affine.delinearize_index %x into (2, 3, 3) : index, index, index
  %3 = affine.linearize_index [%0, %2, %1] by (2, 3, 3) : index
  %4 = affine.linearize_index [%0, %1] by (2, 5) : index
  %5 = affine.linearize_index [%y, %1, %2] by (2, 4, 3) : index
  return %3, %4, %5 : index, index, index
}

// A run that starts at the unbounded digit merges if it is first, or the join is disjoint.
func.func @linearize_index_2(%x: index, %y: index) -> (index, index, index) {
  %0, %1 = affine.delinearize_index %x into (3) : index, index
  %2 = affine.linearize_index [%0, %1] by (2, 3) : index
  %3 = affine.linearize_index disjoint [%y, %0, %1] by (5, 2, 3) : index
  %4 = affine.linearize_index [%y, %0, %1] by (5, 2, 3) : index
  return %2, %3, %4 : index, index, index
}

// A leading zero goes though one digit is left.
func.func @linearize_index_3(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%c0, %x] by (2, 3) : index
  return %0 : index
}

// The last bounds differ, and neither is a product of the other op's.
func.func @delinearize_index_4(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (3, 4) : index
  %1, %2 = affine.delinearize_index %0 into (4, 3) : index, index
  return %1, %2 : index, index
}

// The joined digits start further in than the first, or the split has its own outer bound.
func.func @linearize_index_4(%x: index, %y: index) -> (index, index) {
  %0, %1, %2 = affine.delinearize_index %x into (2, 3, 4) : index, index, index
  %3 = affine.linearize_index [%1, %2] by (5, 4) : index
  %4 = affine.linearize_index disjoint [%y, %0, %1] by (2, 7, 3) : index
  return %3, %4 : index, index
}

// A vector access sees through a cast that its source does not need.
func.func @vector_load(%m: memref<4xf32>) -> vector<4xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = affine.vector_load %0[0] : memref<?xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// Any element of a splat is known.
memref.global "private" constant @ones : memref<2xi32> = dense<1>
func.func @load_3(%i: index) -> i32 {
  %0 = memref.get_global @ones : memref<2xi32>
  %1 = affine.load %0[%i] : memref<2xi32>
  return %1 : i32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 mod 3)>
#map1 = affine_map<(d0) -> (d0 - ((d0 - 1) floordiv 4) * 4 - 1)>
#map2 = affine_map<(d0) -> (d0 ceildiv 4)>
#map3 = affine_map<()[s0, s1] -> (s1 floordiv 2, s0)>
module {
  func.func @apply() {
    affine.for %arg0 = 0 to 4 {
      vector.print %arg0 : index
      %0 = affine.apply #map(%arg0)
      vector.print %0 : index
      %1 = affine.apply #map1(%arg0)
      vector.print %1 : index
      %2 = affine.apply #map2(%arg0)
      vector.print %2 : index
    }
    return
  }
  func.func @load(%arg0: memref<4xf32>, %arg1: memref<1xmemref<?xf32>>, %arg2: memref<4xf32, strided<[?]>>, %arg3: vector<4xf32>) -> f32 {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    affine.store %cast, %arg1[0] : memref<1xmemref<?xf32>>
    %cast_0 = memref.cast %arg2 : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[1]>>
    affine.vector_store %arg3, %cast_0[0] : memref<4xf32, strided<[1]>>, vector<4xf32>
    %0 = affine.load %arg2[0] : memref<4xf32, strided<[?]>>
    return %0 : f32
  }
  memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
  memref.global constant @outside : memref<2xi32>
  func.func @load_2(%arg0: index) -> (i32, i32, i32, i32, i32) {
    %c5_i32 = arith.constant 5 : i32
    %0 = memref.get_global @table : memref<2xi32>
    %1 = affine.load %0[symbol(%arg0)] : memref<2xi32>
    %2 = affine.load %0[2] : memref<2xi32>
    %3 = affine.load %0[-1] : memref<2xi32>
    %4 = memref.get_global @outside : memref<2xi32>
    %5 = affine.load %4[0] : memref<2xi32>
    return %c5_i32, %1, %2, %3, %5 : i32, i32, i32, i32, i32
  }
  func.func @min(%arg0: index, %arg1: index) -> index {
    %0 = affine.min #map3()[%arg0, %arg1]
    return %0 : index
  }
  func.func @delinearize_index(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
    %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 3) : index
    return %0, %arg2 : index, index
  }
  func.func @delinearize_index_2(%arg0: index, %arg1: index) -> (index, index) {
    return %arg0, %arg1 : index, index
  }
  func.func @delinearize_index_3(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index, index, index, index) {
    %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, %arg2) : index
    %1:3 = affine.delinearize_index %0 into (2, 3, 4) : index, index, index
    %2 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 12) : index
    %3:3 = affine.delinearize_index %2 into (2, %arg2, 4) : index, index, index
    return %1#0, %1#1, %1#2, %3#0, %3#1, %3#2 : index, index, index, index, index, index
  }
  func.func @linearize_index(%arg0: index, %arg1: index) -> (index, index, index) {
    %0:3 = affine.delinearize_index %arg0 into (2, 3, 3) : index, index, index
    %1 = affine.linearize_index [%0#0, %0#2, %0#1] by (2, 3, 3) : index
    %2 = affine.linearize_index [%0#0, %0#1] by (2, 5) : index
    %3 = affine.linearize_index [%arg1, %0#1, %0#2] by (2, 4, 3) : index
    return %1, %2, %3 : index, index, index
  }
  func.func @linearize_index_2(%arg0: index, %arg1: index) -> (index, index, index) {
    %0:2 = affine.delinearize_index %arg0 into (3) : index, index
    %1 = affine.linearize_index disjoint [%arg1, %arg0] by (5, 6) : index
    %2 = affine.linearize_index [%arg1, %0#0, %0#1] by (5, 2, 3) : index
    return %arg0, %1, %2 : index, index, index
  }
  func.func @linearize_index_3(%arg0: index) -> index {
    return %arg0 : index
  }
  func.func @delinearize_index_4(%arg0: index, %arg1: index) -> (index, index) {
    %0 = affine.linearize_index disjoint [%arg0, %arg1] by (3, 4) : index
    %1:2 = affine.delinearize_index %0 into (4, 3) : index, index
    return %1#0, %1#1 : index, index
  }
  func.func @linearize_index_4(%arg0: index, %arg1: index) -> (index, index) {
    %0:3 = affine.delinearize_index %arg0 into (2, 3, 4) : index, index, index
    %1 = affine.linearize_index [%0#1, %0#2] by (5, 4) : index
    %2 = affine.linearize_index disjoint [%arg1, %0#0, %0#1] by (2, 7, 3) : index
    return %1, %2 : index, index
  }
  func.func @vector_load(%arg0: memref<4xf32>) -> vector<4xf32> {
    %0 = affine.vector_load %arg0[0] : memref<4xf32>, vector<4xf32>
    return %0 : vector<4xf32>
  }
  memref.global "private" constant @ones : memref<2xi32> = dense<1>
  func.func @load_3(%arg0: index) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    return %c1_i32 : i32
  }
}
