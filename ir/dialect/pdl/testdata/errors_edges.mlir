// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A type that nothing uses is never bound.
pdl.pattern : benefit(1) {
  // expected-error @below {{is never bound: no op of the match uses it}}
  %t = pdl.type
  %op = pdl.operation "arith.b"
  pdl.rewrite %op with "r"
}
// -----
// Nor are such types.
pdl.pattern : benefit(1) {
  // expected-error @below {{is never bound: no op of the match uses it}}
  %t = pdl.types
  %op = pdl.operation "arith.b"
  pdl.rewrite %op with "r"
}
// -----
// Constant types need no binding.
pdl.pattern : benefit(1) {
  %t = pdl.type : i32
  %ts = pdl.types : [i32]
  %op = pdl.operation "arith.b"
  pdl.rewrite %op with "r"(%t : !pdl.type)
}
// -----
// A new op may take constant types, and one that replaces another needs none.
pdl.pattern : benefit(1) {
  %op = pdl.operation "arith.b"
  pdl.rewrite %op {
    %t = pdl.type : i32
    %ts = pdl.types : [i32]
    %typed = pdl.operation "func.constant" -> (%t, %ts : !pdl.type, !pdl.range<type>)
    %same = pdl.operation "func.constant"
    pdl.replace %op with %same
    %none = pdl.operation "func.return"
  }
}
