// fold: builtin.unrealized_conversion_cast
//
// A cast to the same type goes, and so does one that undoes the cast before it. One that goes on to a third type stays.

func.func @casts(%i: index) -> (index, index, i32) {
  %same = builtin.unrealized_conversion_cast %i : index to index
  %bits = builtin.unrealized_conversion_cast %i : index to i64
  %back = builtin.unrealized_conversion_cast %bits : i64 to index
  %stays = builtin.unrealized_conversion_cast %bits : i64 to i32
  return %same, %back, %stays : index, index, i32
}

// OUTPUT:
func.func @casts(%arg0: index) -> (index, index, i32) {
  %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i32
  return %arg0, %arg0, %1 : index, index, i32
}
