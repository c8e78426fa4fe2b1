// RUN: opt --raise-to-affine

// The step is unknown.
func.func @for(%n: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %n {
    vector.print %i : index
  }
  return
}

// The counter is unsigned, or no index.
func.func @for_2(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c4_i32 = arith.constant 4 : i32
  %c1_i32 = arith.constant 1 : i32
  scf.for unsigned %i = %c0 to %n step %c1 {
    vector.print %i : index
  }
  scf.for %j = %c0_i32 to %c4_i32 step %c1_i32 : i32 {
    vector.print %j : i32
  }
  return
}

// A bound may be a minimum of affine values, but not a loaded one.
func.func @for_3(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %least = affine.min affine_map<(i) -> (i, 2)>(%i)
    scf.for %j = %c0 to %least step %c1 {
      vector.print %j : index
    }
    %loaded = memref.load %m[%i] : memref<4xindex>
    %sum = arith.addi %loaded, %i : index
    scf.for %k = %c0 to %sum step %c1 {
      vector.print %k : index
    }
  }
  return
}

// An upper bound is no maximum, nor a minimum of what is not affine.
func.func @for_4(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %n {
    %most = affine.max affine_map<(i) -> (i, 2)>(%i)
    scf.for %j = %c0 to %most step %c1 {
      vector.print %j : index
    }
    %least = affine.min affine_map<(i) -> (i, 2)>(%i)
    scf.for %k = %c0 to %least step %c1 {
      vector.print %k : index
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0, 2)>
module {
  func.func @for(%arg0: index) {
    %c0 = arith.constant 0 : index
    scf.for %arg1 = %c0 to %arg0 step %arg0 {
      vector.print %arg1 : index
    }
    return
  }
  func.func @for_2(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %c1_i32 = arith.constant 1 : i32
    scf.for unsigned %arg1 = %c0 to %arg0 step %c1 {
      vector.print %arg1 : index
    }
    scf.for %arg1 = %c0_i32 to %c4_i32 step %c1_i32  : i32 {
      vector.print %arg1 : i32
    }
    return
  }
  func.func @for_3(%arg0: memref<4xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    affine.for %arg1 = 0 to 4 {
      %0 = affine.min #map(%arg1)
      affine.for %arg2 = 0 to min #map(%arg1) {
        vector.print %arg2 : index
      }
      %1 = affine.load %arg0[%arg1] : memref<4xindex>
      %2 = arith.addi %1, %arg1 : index
      scf.for %arg2 = %c0 to %2 step %c1 {
        vector.print %arg2 : index
      }
    }
    return
  }
  func.func @for_4(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c0 to %arg0 step %arg0 {
      %0 = affine.max #map(%arg1)
      scf.for %arg2 = %c0 to %0 step %c1 {
        vector.print %arg2 : index
      }
      %1 = affine.min #map(%arg1)
      scf.for %arg2 = %c0 to %1 step %c1 {
        vector.print %arg2 : index
      }
    }
    return
  }
}
