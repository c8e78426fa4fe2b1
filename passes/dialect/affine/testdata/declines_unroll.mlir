// RUN: opt --affine-loop-unroll=unroll-factor=-1 --remarks-filter=. --verify-diagnostics

func.func @many_trips() {
  // expected-remark @+1 {{can't unroll: 1000000 copies of its body would pass the limit of 262144 ops}}
  affine.for %i = 0 to 1000000 {
    vector.print %i : index
  }
  return
}

func.func @any_trips(%n: index) {
  // expected-remark @+1 {{can't unroll: its number of trips is not a constant}}
  affine.for %i = 0 to %n {
    vector.print %i : index
  }
  return
}
