// RUN: opt --convert-linalg-to-std

// A scalar is passed as it is, a memory space is in the name, and two calls share a declaration.
func.func @fill(%x: f32, %m: memref<4xf32, 1>) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32, 1>)
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32, 1>)
  return
}

// A generic op names its own function.
func.func @negf(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"], library_call = "negate"}
      outs(%m : memref<4xf32>) {
  ^bb0(%b: f32):
    %n = arith.negf %b : f32
    linalg.yield %n : f32
  }
  return
}

// OUTPUT:
module {
  func.func @fill(%arg0: f32, %arg1: memref<4xf32, 1>) {
    %cast = memref.cast %arg1 : memref<4xf32, 1> to memref<4xf32, strided<[?], offset: ?>, 1>
    call @linalg_fill_f32_view4xf32as1(%arg0, %cast) : (f32, memref<4xf32, strided<[?], offset: ?>, 1>) -> ()
    %cast_0 = memref.cast %arg1 : memref<4xf32, 1> to memref<4xf32, strided<[?], offset: ?>, 1>
    call @linalg_fill_f32_view4xf32as1(%arg0, %cast_0) : (f32, memref<4xf32, strided<[?], offset: ?>, 1>) -> ()
    return
  }
  func.func private @linalg_fill_f32_view4xf32as1(f32, memref<4xf32, strided<[?], offset: ?>, 1>) attributes {llvm.emit_c_interface}
  func.func private @negate(memref<4xf32, strided<[?], offset: ?>>) attributes {llvm.emit_c_interface}
  func.func @negf(%arg0: memref<4xf32>) {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
    call @negate(%cast) : (memref<4xf32, strided<[?], offset: ?>>) -> ()
    return
  }
}
