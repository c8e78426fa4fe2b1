// RUN: opt --buffer-results-to-out-params --split-input-file --verify-diagnostics
func.func private @make(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  return %m : memref<?xf32>
}

func.func @f(%n: index) {
  // expected-error @+1 {{can't allocate the result memref<?xf32>}}
  %m = func.call @make(%n) : (index) -> memref<?xf32>
  return
}
