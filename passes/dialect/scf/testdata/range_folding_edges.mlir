// RUN: opt --scf-for-loop-range-folding

// A positive factor scales the step too, from either side.
func.func @muli(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.muli %c3, %i : index
    vector.print %0 : index
  }
  return
}

// The factor may not be positive.
func.func @muli_2(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.muli %i, %n : index
    vector.print %0 : index
  }
  scf.for %j = %c0 to %n step %c1 {
    %1 = arith.muli %j, %c0 : index
    vector.print %1 : index
  }
  return
}

// The term changes from trip to trip.
func.func @store(%n: index, %m: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %m[] : memref<index>
    %1 = arith.addi %i, %0 : index
    memref.store %1, %m[] : memref<index>
  }
  return
}

// A narrow or unsigned counter might wrap.
func.func @addi(%a: i8, %b: i8, %n: index) {
  %c1_i8 = arith.constant 1 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %a to %b step %c1_i8 : i8 {
    %0 = arith.addi %i, %b : i8
    vector.print %0 : i8
  }
  scf.for unsigned %j = %c0 to %n step %c1 {
    %1 = arith.addi %j, %n : index
    vector.print %1 : index
  }
  return
}

// OUTPUT:
module {
  func.func @muli(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %0 = arith.muli %c3, %c0 : index
    %1 = arith.muli %c3, %arg0 : index
    %2 = arith.muli %c3, %c1 : index
    scf.for %arg1 = %0 to %1 step %2 {
      vector.print %arg1 : index
    }
    return
  }
  func.func @muli_2(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c0 to %arg0 step %c1 {
      %0 = arith.muli %arg1, %arg0 : index
      vector.print %0 : index
    }
    scf.for %arg1 = %c0 to %arg0 step %c1 {
      %0 = arith.muli %arg1, %c0 : index
      vector.print %0 : index
    }
    return
  }
  func.func @store(%arg0: index, %arg1: memref<index>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      %0 = memref.load %arg1[] : memref<index>
      %1 = arith.addi %arg2, %0 : index
      memref.store %1, %arg1[] : memref<index>
    }
    return
  }
  func.func @addi(%arg0: i8, %arg1: i8, %arg2: index) {
    %c1_i8 = arith.constant 1 : i8
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %arg0 to %arg1 step %c1_i8  : i8 {
      %0 = arith.addi %arg3, %arg1 : i8
      vector.print %0 : i8
    }
    scf.for unsigned %arg3 = %c0 to %arg2 step %c1 {
      %0 = arith.addi %arg3, %arg2 : index
      vector.print %0 : index
    }
    return
  }
}
