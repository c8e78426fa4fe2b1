// pattern: compose-affine-map
//
// The subscript then shows the whole expression, which is what dependence analysis needs. A division goes where the
// bounds and steps of loops decide it.

func.func @load(%values: memref<?xf32>, %i: index) -> (index, f32) {
  %c3 = arith.constant 3 : index
  %twice = affine.apply affine_map<(i) -> (i * 2)>(%i)
  %shifted = affine.apply affine_map<(i, j) -> (i + j)>(%twice, %c3)
  %value = affine.load %values[%shifted + 1] : memref<?xf32>
  return %shifted, %value : index, f32
}

func.func @divisions(%m: memref<8x8xindex>, %n: index) {
  affine.for %tile = 0 to 32 step 4 {
    affine.for %i = 0 to 4 {
      affine.store %n, %m[%i floordiv 4, %i mod 4] : memref<8x8xindex>
      affine.store %n, %m[(%tile + %i) floordiv 4, (%tile + %i) mod 4] : memref<8x8xindex>
      affine.store %n, %m[%tile mod 4, %tile mod 8] : memref<8x8xindex>
    }
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 2 + 3)>
func.func @load(%arg0: memref<?xf32>, %arg1: index) -> (index, f32) {
  %0 = affine.apply #map()[%arg1]
  %1 = affine.load %arg0[symbol(%arg1) * 2 + 4] : memref<?xf32>
  return %0, %1 : index, f32
}
func.func @divisions(%arg0: memref<8x8xindex>, %arg1: index) {
  affine.for %arg2 = 0 to 32 step 4 {
    affine.for %arg3 = 0 to 4 {
      affine.store %arg1, %arg0[0, %arg3] : memref<8x8xindex>
      affine.store %arg1, %arg0[%arg2 floordiv 4, %arg3] : memref<8x8xindex>
      affine.store %arg1, %arg0[0, %arg2 mod 8] : memref<8x8xindex>
    }
  }
  return
}

// -----
// pattern: affine-if-decided
//
// Folding puts the constants into the set, which then has no variable left.

func.func @decided(%cell: memref<index>, %n: index) {
  %c3 = arith.constant 3 : index
  affine.if affine_set<(i) : (i - 2 >= 0)>(%c3) {
    affine.store %n, %cell[] : memref<index>
  }
  affine.if affine_set<(i) : (i - 2 == 0)>(%c3) {
    affine.store %c3, %cell[] : memref<index>
  }
  affine.if affine_set<(i) : (i - 2 >= 0)>(%n) {
    affine.store %c3, %cell[] : memref<index>
  }
  return
}

// OUTPUT:
#set = affine_set<()[s0] : (s0 - 2 >= 0)>
func.func @decided(%arg0: memref<index>, %arg1: index) {
  %c3 = arith.constant 3 : index
  affine.store %arg1, %arg0[] : memref<index>
  affine.if #set()[%arg1] {
    affine.store %c3, %arg0[] : memref<index>
  }
  return
}

// -----
// pattern: affine-if-empty-else
//
// Only an op without results can do without it.

func.func @idle(%cell: memref<index>, %n: index) {
  affine.if affine_set<()[n] : (n >= 0)>()[%n] {
    affine.store %n, %cell[] : memref<index>
  } else {
  }
  return
}

// OUTPUT:
#set = affine_set<()[s0] : (s0 >= 0)>
func.func @idle(%arg0: memref<index>, %arg1: index) {
  affine.if #set()[%arg1] {
    affine.store %arg1, %arg0[] : memref<index>
  }
  return
}

// -----
// pattern: extremum-of-one
//
// Unlike a minimum, the result can be composed into other maps.

func.func @single(%i: index) -> index {
  %next = affine.min affine_map<(i) -> (i + 1)>(%i)
  return %next : index
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 1)>
func.func @single(%arg0: index) -> index {
  %0 = affine.apply #map()[%arg0]
  return %0 : index
}

// -----
// pattern: extremum-repeats
//
// The first of each stays in its place.

func.func @repeats(%i: index) -> index {
  %least = affine.min affine_map<(i) -> (i + 1, 8, i + 1)>(%i)
  return %least : index
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1, 8)>
func.func @repeats(%arg0: index) -> index {
  %0 = affine.min #map(%arg0)
  return %0 : index
}

// -----
// pattern: extremum-of-extremum
//
// The inner op must be of the same kind, and make up a whole expression.

func.func @nested(%i: index, %j: index) -> (index, index, index) {
  %inner = affine.min affine_map<(i) -> (i, 8)>(%i)
  %merged = affine.min affine_map<(m, j) -> (m, j)>(%inner, %j)
  %other_kind = affine.max affine_map<(m, j) -> (m, j)>(%inner, %j)
  %negated = affine.min affine_map<(m, j) -> (-m, j)>(%inner, %j)
  return %merged, %other_kind, %negated : index, index, index
}

// OUTPUT:
#map = affine_map<(d0) -> (d0, 8)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2, 8)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (-d0, d1)>
func.func @nested(%arg0: index, %arg1: index) -> (index, index, index) {
  %0 = affine.min #map(%arg0)
  %1 = affine.min #map1(%0, %arg1, %arg0)
  %2 = affine.max #map2(%0, %arg1)
  %3 = affine.min #map3(%0, %arg1)
  return %1, %2, %3 : index, index, index
}

// -----
// pattern: compose-extremum
//
// The `affine.apply` is then unused, and goes.

func.func @tile_size(%tile: index) -> index {
  %start = affine.apply affine_map<(t) -> (t * 8)>(%tile)
  %size = affine.min affine_map<(i) -> (8, 100 - i)>(%start)
  return %size : index
}

// OUTPUT:
#map = affine_map<()[s0] -> (8, s0 * -8 + 100)>
func.func @tile_size(%arg0: index) -> index {
  %0 = affine.min #map()[%arg0]
  return %0 : index
}

// -----
// pattern: extremum-order
//
// Two ops that differ only in their order then look alike, so `--cse` can merge them. A map with a division stays as it
// is.

func.func @sorted(%i: index, %j: index) -> (index, index) {
  %sorted = affine.min affine_map<(i, j) -> (i, j + 1, 8, j)>(%i, %j)
  %stays = affine.min affine_map<(i) -> (i floordiv 2, 8)>(%i)
  return %sorted, %stays : index, index
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (8, d1, d1 + 1, d0)>
#map1 = affine_map<(d0) -> (d0 floordiv 2, 8)>
func.func @sorted(%arg0: index, %arg1: index) -> (index, index) {
  %0 = affine.min #map(%arg0, %arg1)
  %1 = affine.min #map1(%arg0)
  return %0, %1 : index, index
}

// -----
// pattern: affine-access-cast
//
// A cast from an unknown rank stays, since subscripts need a rank.

func.func @copy(%known: memref<4xf32>, %unranked: memref<*xf32>) {
  %vague = memref.cast %known : memref<4xf32> to memref<?xf32>
  %stays = memref.cast %unranked : memref<*xf32> to memref<?xf32>
  %value = affine.load %vague[0] : memref<?xf32>
  affine.store %value, %stays[0] : memref<?xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<4xf32>, %arg1: memref<*xf32>) {
  %cast = memref.cast %arg1 : memref<*xf32> to memref<?xf32>
  %0 = affine.load %arg0[0] : memref<4xf32>
  affine.store %0, %cast[0] : memref<?xf32>
  return
}

// -----
// pattern: affine-load-constant
//
// The subscripts must be constants, unless all elements are equal. A global that may be written to is read at run time.

memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
memref.global "private" constant @sevens : memref<3xi32> = dense<7>
memref.global "private" @counts : memref<3xi32> = dense<0>

func.func @loads(%i: index) -> (i32, i32, i32, i32) {
  %primes = memref.get_global @primes : memref<3xi32>
  %sevens = memref.get_global @sevens : memref<3xi32>
  %counts = memref.get_global @counts : memref<3xi32>
  %five = affine.load %primes[2] : memref<3xi32>
  %seven = affine.load %sevens[%i] : memref<3xi32>
  %unknown = affine.load %primes[%i] : memref<3xi32>
  %may_change = affine.load %counts[0] : memref<3xi32>
  return %five, %seven, %unknown, %may_change : i32, i32, i32, i32
}

// OUTPUT:
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
memref.global "private" constant @sevens : memref<3xi32> = dense<7>
memref.global "private" @counts : memref<3xi32> = dense<0>
func.func @loads(%arg0: index) -> (i32, i32, i32, i32) {
  %c7_i32 = arith.constant 7 : i32
  %c5_i32 = arith.constant 5 : i32
  %0 = memref.get_global @primes : memref<3xi32>
  %1 = memref.get_global @counts : memref<3xi32>
  %2 = affine.load %0[%arg0] : memref<3xi32>
  %3 = affine.load %1[0] : memref<3xi32>
  return %c5_i32, %c7_i32, %2, %3 : i32, i32, i32, i32
}
