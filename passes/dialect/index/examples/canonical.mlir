// pattern: index-merge-constants
//
// The constants must combine alike at 32 and at 64 bits. At 32 bits, 2 to the 32 is 0, which is not the greater.

func.func @merge(%x: index) -> (index, index) {
  %two = index.constant 2
  %huge = index.constant 4294967296
  %plus_2 = index.add %x, %two
  %plus_4 = index.add %plus_2, %two
  %at_least_2 = index.maxu %x, %two
  %stays = index.maxu %at_least_2, %huge
  return %plus_4, %stays : index, index
}

// OUTPUT:
func.func @merge(%arg0: index) -> (index, index) {
  %idx2 = index.constant 2
  %idx4294967296 = index.constant 4294967296
  %idx4 = index.constant 4
  %0 = index.add %arg0, %idx4
  %1 = index.maxu %arg0, %idx2
  %2 = index.maxu %1, %idx4294967296
  return %0, %2 : index, index
}

// -----
// pattern: index-compare-difference
//
// Only a test for equality is rewritten: a difference may wrap, so its sign does not tell which operand is less.

func.func @compare(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %equal = index.cmp eq(%difference, %zero)
  %stays = index.cmp slt(%difference, %zero)
  return %equal, %stays : i1, i1
}

// OUTPUT:
func.func @compare(%arg0: index, %arg1: index) -> (i1, i1) {
  %idx0 = index.constant 0
  %0 = index.sub %arg0, %arg1
  %1 = index.cmp eq(%arg0, %arg1)
  %2 = index.cmp slt(%0, %idx0)
  return %1, %2 : i1, i1
}
