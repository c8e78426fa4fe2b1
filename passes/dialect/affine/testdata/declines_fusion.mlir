// RUN: opt --affine-loop-fusion --remarks-filter=. --verify-diagnostics

func.func @conditional(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  // expected-remark @+1 {{can't fuse into its consumer: one of the two nests holds an affine.if}}
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i >= 2)>(%i) {
      affine.store %x, %a[%i] : memref<8xf32>
    }
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<8xf32>
  }
  return
}

func.func @two_views(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  %view = memref.cast %a : memref<8xf32> to memref<?xf32>
  // expected-remark @+1 {{can't fuse with its sibling: the other nest reads the buffer through another view}}
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %view[%i] : memref<?xf32>
    affine.store %y, %c[%i] : memref<8xf32>
  }
  return
}

// The consumer needs only half of what the producer writes, so the producer would stay, and print twice.
func.func @prints(%x: f32) -> (memref<8xf32>, memref<4xf32>) {
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloc() : memref<4xf32>
  // expected-remark @+1 {{can't fuse into its consumer: some of its iterations would run twice, but the vector.print on line 37 has unknown effects}}
  affine.for %i = 0 to 8 {
    vector.print %x : f32
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 4 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<4xf32>
  }
  return %a, %b : memref<8xf32>, memref<4xf32>
}

// The consumer reads backwards, which would reverse the producer's running sum.
func.func @backwards(%a: memref<8xf32>, %b: memref<8xf32>, %sum: memref<f32>) {
  // expected-remark @+1 {{can't fuse into its consumer: the affine.store on line 53 must follow the affine.load on line 51, but would run in an earlier trip}}
  affine.for %i = 0 to 8 {
    %old = affine.load %sum[] : memref<f32>
    %new = arith.addf %old, %old : f32
    affine.store %new, %sum[] : memref<f32>
    affine.store %new, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[7 - %i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<8xf32>
  }
  return
}
