// RUN: opt --test-scf-parallel-loop-collapsing=collapsed-indices-0=0,1 --remarks-filter=. --verify-diagnostics

func.func @one_dimension(%lower: index, %upper: index, %step: index) {
  // expected-remark @+1 {{can't collapse: the groups [[0 1]] do not list each of its 1 dimensions once}}
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    vector.print %i : index
  }
  return
}
