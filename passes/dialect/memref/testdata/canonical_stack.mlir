// RUN: run --canonicalize

// Without its scope, each of these buffers would pile up until the stack overflows.

func.func @touch(%m: memref<4096xi64>) attributes {no_inline} {
  %one = arith.constant 1 : i64
  affine.store %one, %m[7] : memref<4096xi64>
  return
}

func.func @scopes(%wanted: i1) {
  affine.for %i = 0 to 50000 {
    scf.if %wanted {
      memref.alloca_scope {
        %m = memref.alloca() : memref<4096xi64>
        func.call @touch(%m) : (memref<4096xi64>) -> ()
      }
    }
  }
  affine.for %i = 0 to 25000 {
    memref.alloca_scope {
      affine.for %j = 0 to 2 {
        %m = memref.alloca() : memref<4096xi64>
        func.call @touch(%m) : (memref<4096xi64>) -> ()
      }
    }
  }
  return
}

func.func @main() {
  %true = arith.constant true
  call @scopes(%true) : (i1) -> ()
  vector.print str "survived\n"
  return
}

// OUTPUT:
survived
