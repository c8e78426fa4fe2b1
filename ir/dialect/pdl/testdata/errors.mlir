// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
pdl.pattern : benefit(1) {
  %t = pdl.type
  // expected-error @+1 {{may have a type or a value, but not both}}
  %a = pdl.attribute : %t = 1
  %op = pdl.operation "test.op" {"a" = %a}
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    // expected-error @+1 {{needs a value within a rewrite}}
    %a = pdl.attribute
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    // expected-error @+1 {{needs something to work on}}
    pdl.apply_native_rewrite "helper"
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-error @+1 {{needs something to work on}}
  "pdl.apply_native_constraint"() <{name = "holds"}> : () -> ()
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-error @+1 {{can't return an op}}
  %r = pdl.apply_native_constraint "holds"(%op : !pdl.operation) : !pdl.operation
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
pdl.pattern : benefit(1) {
  %x = pdl.operand
  %op = pdl.operation "test.op"(%x : !pdl.value)
  pdl.rewrite %op {
    %new = pdl.operation "test.new"
    // expected-error @+1 {{by an op or by values, but not by both}}
    pdl.replace %op with (%x : !pdl.value) %new
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    // expected-error @+1 {{gives a range unless it has an index}}
    %r = "pdl.results"(%op) : (!pdl.operation) -> !pdl.value
  }
}

// -----
pdl.pattern : benefit(1) {
  %t = pdl.type
  %x = pdl.operand : %t
  %op = pdl.operation "test.op"(%x : !pdl.value)
  pdl.rewrite %op {
    // expected-error @+1 {{joins handles of different kinds}}
    %r = pdl.range %x, %t : !pdl.value, !pdl.type
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-error @+1 {{needs either a body or the name of a native rewrite}}
  pdl.rewrite %op
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-error @+1 {{takes arguments only for a native rewrite}}
  "pdl.rewrite"(%op, %op) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    pdl.erase %op
  }) : (!pdl.operation, !pdl.operation) -> ()
}

// -----
pdl.pattern : benefit(1) {
  // expected-error @+1 {{needs one name for each attribute}}
  %op = "pdl.operation"() <{attributeValueNames = ["a"], operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> !pdl.operation
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
pdl.pattern : benefit(1) {
  // expected-error @+1 {{is never bound}}
  %x = pdl.operand
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    // expected-error @+1 {{needs a name within a rewrite}}
    %new = pdl.operation
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    // expected-error @+1 {{needs result types, since those of 'func.constant' can't be inferred}}
    %new = pdl.operation "func.constant"
  }
}

// -----
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  pdl.rewrite %op {
    %t = pdl.type
    // expected-error @+1 {{has a result type that nothing determines}}
    %new = pdl.operation "func.constant" -> (%t : !pdl.type)
  }
}

// -----
// expected-error @+1 {{must end in a pdl.rewrite}}
pdl.pattern : benefit(1) {
  ub.unreachable
}

// -----
// expected-error @+1 {{may hold only ops of the pdl dialect}}
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-note @+1 {{this is 'arith.constant'}}
  %zero = arith.constant 0 : i32
  pdl.rewrite %op {
    pdl.erase %op
  }
}

// -----
// expected-error @+1 {{matches no op}}
pdl.pattern : benefit(1) {
  pdl.rewrite with "helper"
}

// -----
// expected-error @+1 {{matches parts that nothing connects}}
pdl.pattern : benefit(1) {
  %op = pdl.operation "test.op"
  // expected-note @+1 {{this one stands apart}}
  %other = pdl.operation "test.other"
  pdl.rewrite %op {
    pdl.erase %op
    pdl.erase %other
  }
}
