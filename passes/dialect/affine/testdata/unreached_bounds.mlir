// RUN: run --engine=interp --affine-loop-interchange=order=1,0 --affine-loop-coalescing --affine-loop-tile=tile-size=2 --canonicalize

// The outer loops make no trip, so nothing may divide by what the inner ones would.

func.func @nests(%none: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.alloca() : memref<9x9xindex>
  affine.for %i = 0 to %none {
    affine.for %j = 0 to affine_map<()[s] -> (9 ceildiv s)>()[%none] {
      affine.store %one, %m[%i, %j] : memref<9x9xindex>
    }
  }
  scf.for %i = %zero to %none step %one {
    scf.for %j = %zero to %one step %none {
      vector.print %j : index
    }
  }
  scf.parallel (%i) = (%zero) to (%none) step (%one) {
    scf.parallel (%j) = (%zero) to (%one) step (%none) {
      vector.print %j : index
    }
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  call @nests(%zero) : (index) -> ()
  vector.print str "no fault\n"
  return
}

// OUTPUT:
no fault
