// RUN: opt --tile-stencils --remarks-filter=. --verify-diagnostics

func.func @prints(%m: memref<64x64xf32>, %x: f32) {
  // expected-remark @+1 {{can't tile time: it has other effects than loads and stores}}
  affine.for %t = 0 to 100 {
    vector.print %x : f32
    affine.for %i = 0 to 64 {
      affine.for %j = 0 to 32 {
        affine.store %x, %m[%i, %j] : memref<64x64xf32>
      }
    }
  }
  return
}

func.func @leaps(%m: memref<64x64xf32>, %x: f32) {
  // expected-remark @+1 {{can't tile time: it is within another op, leaps, or carries values}}
  affine.for %t = 0 to 100 step 2 {
    affine.for %i = 0 to 64 {
      affine.for %j = 0 to 32 {
        affine.store %x, %m[%i, %j] : memref<64x64xf32>
      }
    }
  }
  return
}

func.func @sets_a_corner(%m: memref<64x64xf32>, %x: f32) {
  // expected-remark @+1 {{can't tile time: the affine.store in it is no sweep}}
  affine.for %t = 0 to 100 {
    affine.store %x, %m[0, 0] : memref<64x64xf32>
    affine.for %i = 0 to 64 {
      affine.for %j = 0 to 32 {
        affine.store %x, %m[%i, %j] : memref<64x64xf32>
      }
    }
  }
  return
}

// How far such a vector reaches depends on the processor.
func.func @scalable(%m: memref<64x64xf32>) {
  // expected-remark @+1 {{can't tile time: an op in it has effects that are not affine}}
  affine.for %t = 0 to 100 {
    affine.for %i = 0 to 64 {
      affine.for %j = 0 to 32 {
        %x = affine.vector_load %m[%i, %j] : memref<64x64xf32>, vector<[4]xf32>
      }
    }
  }
  return
}
