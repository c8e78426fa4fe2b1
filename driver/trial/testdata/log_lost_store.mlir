// RUN: check --log -
// A global is compared even if the later dump of a function has no use of it.
// -----// IR Dump Before Inliner (inline) //----- //
module {
  memref.global "private" @last : memref<i16> = dense<9>
  func.func @note(%x: i16) {
    %last = memref.get_global @last : memref<i16>
    memref.store %x, %last[] : memref<i16>
    return
  }
}

// -----// IR Dump After DeadStores (dead-stores) //----- //
func.func @note(%x: i16) {
  return
}
// OUTPUT:
dead-stores: changes the result of @note(5 : i16): @last was 5, and is now 9
exit status 1
