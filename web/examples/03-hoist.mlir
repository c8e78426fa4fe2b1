// title: Hoist out of a loop
// look: The product moves out of the loop. The division stays, as the loop may never run and it may trap.
// pass: --loop-invariant-code-motion

func.func @scale(%data: memref<?xi32>,
                 %a: i32, %b: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %data, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %data[%i] : memref<?xi32>
    %gain = arith.muli %a, %b : i32
    %bias = arith.divsi %a, %b : i32
    %scaled = arith.muli %old, %gain : i32
    %new = arith.addi %scaled, %bias : i32
    memref.store %new, %data[%i] : memref<?xi32>
  }
  return
}
