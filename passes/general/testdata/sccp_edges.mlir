// RUN: opt --sccp

// No op makes a constant of this type.
func.func @casts() -> si32 {
  %c7 = arith.constant 7 : index
  %0 = index.casts %c7 : index to si32
  return %0 : si32
}

// OUTPUT:
module {
  func.func @casts() -> si32 {
    %c7 = arith.constant 7 : index
    %0 = index.casts %c7 : index to si32
    return %0 : si32
  }
}
