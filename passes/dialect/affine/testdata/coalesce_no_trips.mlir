// RUN: run --affine-loop-coalescing --inline --loop-invariant-code-motion --canonicalize

// A merged loop divides its counter by the inner extents, and its bound by the inner steps. None of that may be done
// for a nest that makes no trip. Only the last call makes any.

func.func @nests(%rows: index, %columns: index, %step: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      vector.print %j : index
    }
  }
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to 0 {
      vector.print %j : index
    }
  }
  scf.for %i = %zero to %rows step %one {
    scf.for %j = %zero to %columns step %step {
      scf.for %k = %zero to %one step %step {
        vector.print %j : index
      }
    }
  }
  return
}

func.func @main() {
  %below = arith.constant -2 : index
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %two = arith.constant 2 : index
  call @nests(%zero, %zero, %zero) : (index, index, index) -> ()
  call @nests(%zero, %three, %zero) : (index, index, index) -> ()
  call @nests(%below, %below, %zero) : (index, index, index) -> ()
  call @nests(%below, %three, %below) : (index, index, index) -> ()
  call @nests(%three, %zero, %one) : (index, index, index) -> ()
  vector.print str "nothing so far\n"
  call @nests(%one, %three, %two) : (index, index, index) -> ()
  return
}

// OUTPUT:
nothing so far
0
1
2
0
2
