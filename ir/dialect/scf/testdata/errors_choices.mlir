// RUN: opt --split-input-file --verify-diagnostics

func.func @result_without_else(%c: i1) {
  // expected-error @+1 {{has results, so it needs an else region}}
  %0 = scf.if %c -> (i1) {
    scf.yield %c : i1
  }
  return
}

// -----
func.func @case_without_region(%n: index) {
  // expected-error @+1 {{has 1 case, but 0 regions for them}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}
