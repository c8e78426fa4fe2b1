// RUN: opt --scf-parallel-loop-fusion --remarks-filter=. --verify-diagnostics

func.func @nested(%lower: index, %upper: index, %step: index) {
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
  }
  // expected-remark @+1 {{can't fuse parallel: it, or the parallel loop before it, holds another}}
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    scf.parallel (%j) = (%lower) to (%upper) step (%step) {
    }
  }
  return
}

func.func @needs_the_total(%m: memref<?xindex>, %lower: index, %upper: index, %step: index) {
  %total = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%lower) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  // expected-remark @+1 {{can't fuse parallel: a result of the parallel loop before it is needed by then}}
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    memref.store %total, %m[%i] : memref<?xindex>
  }
  return
}
