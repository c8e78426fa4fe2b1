// RUN: opt --canonicalize

// Both of the other operands must be constants.
func.func @add(%x: index, %y: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = index.add %x, %y
  %1 = index.add %0, %c1
  %2 = index.add %x, %c2
  %3 = index.add %2, %y
  return %1, %3 : index, index
}

// A difference is compared with zero on either side, for equality or inequality.
func.func @cmp(%x: index, %y: index) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %0 = index.sub %x, %y
  %1 = index.cmp ne(%0, %c0)
  %2 = index.cmp eq(%c0, %0)
  %3 = index.cmp eq(%x, %c0)
  return %1, %2, %3 : i1, i1, i1
}

// OUTPUT:
module {
  func.func @add(%arg0: index, %arg1: index) -> (index, index) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = index.add %arg0, %arg1
    %1 = index.add %0, %c1
    %2 = index.add %arg0, %c2
    %3 = index.add %2, %arg1
    return %1, %3 : index, index
  }
  func.func @cmp(%arg0: index, %arg1: index) -> (i1, i1, i1) {
    %c0 = arith.constant 0 : index
    %0 = index.cmp ne(%arg0, %arg1)
    %1 = index.cmp eq(%arg0, %arg1)
    %2 = index.cmp eq(%arg0, %c0)
    return %0, %1, %2 : i1, i1, i1
  }
}
