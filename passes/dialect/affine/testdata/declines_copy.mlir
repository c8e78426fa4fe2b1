// RUN: opt --affine-data-copy-generate=generate-dma --remarks-filter=. --verify-diagnostics

func.func @made_in_the_loop(%x: f32) {
  affine.for %i = 0 to 8 {
    %m = memref.alloca() : memref<8xf32>
    // expected-remark @+1 {{can't copy to fast memory: its buffer is made among the ops that use it}}
    affine.store %x, %m[%i] : memref<8xf32>
  }
  return
}

func.func @rows_overlap(%m: memref<4x4xf32, strided<[1, 1]>>, %x: f32) {
  affine.for %i = 0 to 4 {
    // expected-remark @+1 {{can't copy to fast memory: its buffer may overlap itself, which a copy would not}}
    affine.store %x, %m[%i, %i] : memref<4x4xf32, strided<[1, 1]>>
  }
  return
}

func.func @unbounded(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    // expected-remark @+1 {{can't copy to fast memory: no constant bounds the size of the part that is used}}
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

func.func @rows_of_any_length(%m: memref<4x?xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    // expected-remark @+1 {{can't copy to fast memory: the rows of its buffer are not a constant distance apart}}
    affine.store %x, %m[%i, 0] : memref<4x?xf32>
  }
  return
}

func.func @two_strides(%m: memref<8x8x8xf32>, %x: f32) {
  affine.for %i = 0 to 2 {
    // expected-remark @+1 {{can't copy to fast memory: a transfer has one stride, and the part that is used needs more}}
    affine.store %x, %m[%i, %i, %i] : memref<8x8x8xf32>
  }
  return
}

func.func @near_the_end(%m: memref<64xf32>, %start: index, %x: f32) {
  affine.for %i = %start to min affine_map<()[s] -> (s + 8, 64)>()[%start] {
    // expected-remark @+1 {{can't copy to fast memory: a transfer of constant size may reach past the end of its buffer}}
    affine.store %x, %m[%i] : memref<64xf32>
  }
  return
}
