// RUN: opt --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 --remarks-filter=. --verify-diagnostics

func.func @reduces(%lower: index, %upper: index, %step: index) -> index {
  // expected-remark @+1 {{can't tile parallel: it has reductions}}
  %total = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%lower) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}
