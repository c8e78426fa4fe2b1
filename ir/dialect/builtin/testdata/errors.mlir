// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{has the attribute 'version', whose name needs a dialect's prefix}}
module attributes {version = 1} {}

// -----
func.func @cast_to_nothing(%x: i32) {
  // expected-error @+1 {{needs at least one result}}
  "builtin.unrealized_conversion_cast"(%x) : (i32) -> ()
  return
}

// -----
// expected-error @+1 {{is written without its dialect}}
func.func private @prefixed_type(!builtin.index)

// -----
// expected-error @+1 {{is written without its dialect}}
func.func private @prefixed_attribute() attributes {a.b = #builtin.unit}
