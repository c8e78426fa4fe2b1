// RUN: opt --normalize-memrefs

// A function whose address is taken keeps its type. That binds no caller unless the type has a layout.

#pairs = affine_map<(i) -> (i mod 2, i floordiv 2)>

func.func private @log()

func.func @f() -> (() -> ()) {
  call @log() : () -> ()
  %m = memref.alloc() : memref<6xf32, #pairs>
  %address = constant @log : () -> ()
  return %address : () -> ()
}

// OUTPUT:
module {
  func.func private @log()
  func.func @f() -> (() -> ()) {
    call @log() : () -> ()
    %alloc = memref.alloc() : memref<2x3xf32>
    %f = constant @log : () -> ()
    return %f : () -> ()
  }
}
