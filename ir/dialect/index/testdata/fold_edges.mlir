// RUN: opt --canonicalize=enable-patterns=none
// Folds must hold whether an index has 32 bits or 64.

// One is neutral and zero absorbing only in a product.
func.func @mul(%x: index) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = index.add %x, %c1
  %1 = index.maxs %x, %c0
  %2 = index.mul %x, %c2
  return %0, %1, %2 : index, index, index
}

// The divisor is zero in 32 bits.
func.func @divu() -> index {
  %c1 = arith.constant 1 : index
  %c4294967296 = arith.constant 4294967296 : index
  %0 = index.divu %c1, %c4294967296
  return %0 : index
}

// A clamped value lies on one side of its bound.
func.func @cmp(%x: index) -> (i1, i1, i1, i1) {
  %c5 = arith.constant 5 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %high = index.maxs %x, %c5
  %low = index.minu %x, %c5
  %0 = index.cmp sgt(%high, %c3)
  %1 = index.cmp eq(%high, %c3)
  %2 = index.cmp ne(%low, %c7)
  %3 = index.cmp ult(%low, %c7)
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// The clamped value may pass the constant, or the constant is unknown, or the orders differ.
func.func @cmp_2(%x: index, %y: index) -> (i1, i1, i1, i1, i1) {
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %c3 = arith.constant 3 : index
  %c4294967296 = arith.constant 4294967296 : index
  %high = index.maxs %x, %c5
  %0 = index.cmp eq(%high, %c7)
  %1 = index.cmp sgt(%high, %y)
  %2 = index.cmp ugt(%high, %c3)
  %wide = index.maxu %x, %c4294967296
  %3 = index.cmp ugt(%wide, %c3)
  %4 = index.cmp sgt(%wide, %c3)
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}

// OUTPUT:
module {
  func.func @mul(%arg0: index) -> (index, index, index) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = index.add %arg0, %c1
    %1 = index.maxs %arg0, %c0
    %2 = index.mul %arg0, %c2
    return %0, %1, %2 : index, index, index
  }
  func.func @divu() -> index {
    %c1 = arith.constant 1 : index
    %c4294967296 = arith.constant 4294967296 : index
    %0 = index.divu %c1, %c4294967296
    return %0 : index
  }
  func.func @cmp(%arg0: index) -> (i1, i1, i1, i1) {
    %true = index.bool.constant true
    %false = index.bool.constant false
    return %true, %false, %true, %true : i1, i1, i1, i1
  }
  func.func @cmp_2(%arg0: index, %arg1: index) -> (i1, i1, i1, i1, i1) {
    %c5 = arith.constant 5 : index
    %c7 = arith.constant 7 : index
    %c3 = arith.constant 3 : index
    %c4294967296 = arith.constant 4294967296 : index
    %0 = index.maxs %arg0, %c5
    %1 = index.cmp eq(%0, %c7)
    %2 = index.cmp sgt(%0, %arg1)
    %3 = index.cmp ugt(%0, %c3)
    %4 = index.maxu %arg0, %c4294967296
    %5 = index.cmp ugt(%4, %c3)
    %6 = index.cmp sgt(%4, %c3)
    return %1, %2, %3, %5, %6 : i1, i1, i1, i1, i1
  }
}
