// RUN: run --cse --control-flow-sink --canonicalize

// Ops whose meaning or validity depends on where they stand.

#row = affine_map<(i) -> (i)>

// Each nest has its own position, and one that only a branch uses stays in its nest.
func.func @positions(%outer: memref<3xindex>, %inner: memref<2xindex>, %verbose: i1) {
  linalg.generic {indexing_maps = [#row], iterator_types = ["parallel"]} outs(%outer : memref<3xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    scf.if %verbose {
      linalg.generic {indexing_maps = [#row], iterator_types = ["parallel"]} outs(%inner : memref<2xindex>) {
      ^bb0(%older: index):
        %j = linalg.index 0 : index
        %pair = vector.from_elements %i, %j : vector<2xindex>
        vector.print %pair : vector<2xindex>
        linalg.yield %j : index
      }
    }
    linalg.yield %old : index
  }
  return
}

// A position bounds an affine loop.
func.func @triangle(%out: memref<3xindex>) {
  %zero = arith.constant 0 : index
  linalg.generic {indexing_maps = [#row], iterator_types = ["parallel"]} outs(%out : memref<3xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %sum = affine.for %k = 0 to %i iter_args(%so_far = %zero) -> index {
      %next = arith.addi %so_far, %i : index
      affine.yield %next : index
    }
    vector.print %sum : index
    linalg.yield %sum : index
  }
  return
}

// The masked sum is not the whole one.
func.func @masked(%v: vector<4xi32>, %lanes: vector<4xi1>) {
  %all = vector.reduction <add>, %v : vector<4xi32> into i32
  %some = vector.mask %lanes { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %all : i32
  vector.print %some : i32
  return
}

// The bounds are symbols only while they, or what they derive from, stand directly in the function.
func.func @symbols(%wanted: i1, %narrow: i32, %buffer: memref<3xindex>) {
  %wide = arith.index_cast %narrow : i32 to index
  %twice = arith.addi %wide, %wide : index
  %part = memref.subview %buffer[0] [%wide] [1] : memref<3xindex> to memref<?xindex, strided<[1]>>
  %erased = memref.cast %part : memref<?xindex, strided<[1]>> to memref<?xindex, strided<[?]>>
  %zero = arith.constant 0 : index
  %size = memref.dim %erased, %zero : memref<?xindex, strided<[?]>>
  scf.if %wanted {
    affine.for %i = %size to %twice {
      vector.print %i : index
    }
  }
  return
}

// Merging the two conditionals would make a loaded value the bound.
func.func @merged(%wanted: i1, %buffer: memref<3xindex>) {
  %one = arith.constant 1 : index
  %bound = scf.if %wanted -> index {
    %loaded = memref.load %buffer[%one] : memref<3xindex>
    scf.yield %loaded : index
  } else {
    scf.yield %one : index
  }
  scf.if %wanted {
    affine.for %i = 0 to %bound {
      vector.print %bound : index
    }
  }
  return
}

func.func @main() {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %v = arith.constant dense<[1, 2, 4, 8]> : vector<4xi32>
  %lanes = arith.constant dense<[true, false, false, true]> : vector<4xi1>
  %outer = memref.alloca() : memref<3xindex>
  %inner = memref.alloca() : memref<2xindex>
  call @triangle(%outer) : (memref<3xindex>) -> ()
  call @positions(%outer, %inner, %true) : (memref<3xindex>, memref<2xindex>, i1) -> ()
  call @masked(%v, %lanes) : (vector<4xi32>, vector<4xi1>) -> ()
  call @symbols(%true, %one, %outer) : (i1, i32, memref<3xindex>) -> ()
  call @merged(%true, %outer) : (i1, memref<3xindex>) -> ()
  return
}

// OUTPUT:
0
1
4
( 0, 0 )
( 0, 1 )
( 1, 0 )
( 1, 1 )
( 2, 0 )
( 2, 1 )
15
9
1
1
