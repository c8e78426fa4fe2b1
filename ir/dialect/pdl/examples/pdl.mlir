// op: pdl.pattern pdl.rewrite
//
// The ops before the `pdl.rewrite` are not run in order: together they describe a shape to look for. Those within it run once
// that shape is found, and it names the root, the op at which matching starts. Where several patterns match, the one with the
// highest benefit goes first. PDLL is a shorter way to write the same.

pdl.pattern @and_with_itself : benefit(1) {
  %x = pdl.operand
  %type = pdl.type
  %and = pdl.operation "arith.andi"(%x, %x : !pdl.value, !pdl.value)
      -> (%type : !pdl.type)
  pdl.rewrite %and {
    pdl.replace %and with (%x : !pdl.value)
  }
}

// -----
// op: pdl.operation pdl.replace
// type: pdl.operation
//
// To match, an op must have exactly the listed operands and results, and at least the listed attributes. Without a name, any
// op will do. Within a rewrite the same syntax creates an op. `pdl.replace` hands the old op's uses to the new one's results,
// or to a list of values, and erases it.

pdl.pattern @unsigned_maximum_of_bits : benefit(1) {
  %bit = pdl.type : i1
  %x = pdl.operand
  %y = pdl.operand
  %max = pdl.operation "arith.maxui"(%x, %y : !pdl.value, !pdl.value)
      -> (%bit : !pdl.type)
  pdl.rewrite %max {
    %or = pdl.operation "arith.ori"(%x, %y : !pdl.value, !pdl.value)
        -> (%bit : !pdl.type)
    pdl.replace %max with %or
  }
}

// -----
// op: pdl.operand pdl.type
// type: pdl.value pdl.type
//
// Each is a variable, which the match binds through the `pdl.operation` that uses it. Using one twice asks for the same value
// or type in both places. Here the cast matches only if its operand already has the type of its result.

pdl.pattern @needless_bitcast : benefit(1) {
  %type = pdl.type
  %x = pdl.operand : %type
  %cast = pdl.operation "arith.bitcast"(%x : !pdl.value) -> (%type : !pdl.type)
  pdl.rewrite %cast {
    pdl.replace %cast with (%x : !pdl.value)
  }
}

// -----
// op: pdl.attribute pdl.result
// type: pdl.attribute
//
// `pdl.attribute = 0 : i32` matches only that attribute, and without a value it is a variable. `pdl.result` links two ops of a
// pattern: by using it as an operand, one op asks that the other defines that operand.

pdl.pattern @add_zero : benefit(1) {
  %type = pdl.type
  %value = pdl.attribute = 0 : i32
  %constant = pdl.operation "arith.constant" {"value" = %value} -> (%type : !pdl.type)
  %zero = pdl.result 0 of %constant
  %x = pdl.operand
  %add = pdl.operation "arith.addi"(%x, %zero : !pdl.value, !pdl.value)
      -> (%type : !pdl.type)
  pdl.rewrite %add {
    pdl.replace %add with (%x : !pdl.value)
  }
}

// -----
// op: pdl.operands pdl.types pdl.results pdl.range
// type: pdl.range
//
// A range stands for a list of any length, so one pattern fits calls with any number of arguments and results.
// `pdl.operands` and `pdl.types` bind ranges in the match, and `pdl.results` takes one from an op.
// `pdl.range` builds one, and only within a rewrite.

pdl.pattern @pass_first_argument_last : benefit(1) {
  %first = pdl.operand
  %others = pdl.operands
  %types = pdl.types
  %old_name = pdl.attribute = @old
  %old = pdl.operation "func.call"(%first, %others : !pdl.value, !pdl.range<value>)
      {"callee" = %old_name} -> (%types : !pdl.range<type>)
  pdl.rewrite %old {
    %new_name = pdl.attribute = @new
    %rotated = pdl.range %others, %first : !pdl.range<value>, !pdl.value
    %new = pdl.operation "func.call"(%rotated : !pdl.range<value>)
        {"callee" = %new_name} -> (%types : !pdl.range<type>)
    %results = pdl.results of %new
    pdl.replace %old with (%results : !pdl.range<value>)
  }
}

// -----
// op: pdl.results pdl.range
//
// With an index, `pdl.results` takes one group of results, and states whether that is a value or a range.
// An empty `pdl.range` states its type too.

pdl.pattern @call_without_arguments : benefit(1) {
  %type = pdl.type
  %ignored = pdl.operands
  %name = pdl.attribute = @now
  %old = pdl.operation "func.call"(%ignored : !pdl.range<value>) {"callee" = %name}
      -> (%type : !pdl.type)
  pdl.rewrite %old {
    %none = pdl.range : !pdl.range<value>
    %new_name = pdl.attribute = @clock
    %new = pdl.operation "func.call"(%none : !pdl.range<value>) {"callee" = %new_name}
        -> (%type : !pdl.type)
    %time = pdl.results 0 of %new -> !pdl.value
    pdl.replace %old with (%time : !pdl.value)
  }
}

// -----
// op: pdl.erase
//
// Nothing may still use the op's results, so this suits ops that have none. For the others there is `pdl.replace`.

pdl.pattern @silence : benefit(1) {
  %printed = pdl.operands
  %print = pdl.operation "vector.print"(%printed : !pdl.range<value>)
  pdl.rewrite %print {
    pdl.erase %print
  }
}

// -----
// op: pdl.apply_native_constraint
//
// Some conditions are no shape, such as how two numbers compare. The op calls a helper by name, and the match fails unless
// that holds, or with `isNegated` if it does. The helpers are the built-in ones that PDLL patterns can call.

pdl.pattern @needless_minimum : benefit(1) {
  %byte = pdl.type : i8
  %word = pdl.type : i32
  %x = pdl.operand : %byte
  %widen = pdl.operation "arith.extui"(%x : !pdl.value) -> (%word : !pdl.type)
  %wide = pdl.result 0 of %widen
  %value = pdl.attribute
  %constant = pdl.operation "arith.constant" {"value" = %value} -> (%word : !pdl.type)
  %limit = pdl.result 0 of %constant
  %largest = pdl.attribute = 255 : i32
  pdl.apply_native_constraint "IsLess"(%largest, %value : !pdl.attribute, !pdl.attribute)
  %min = pdl.operation "arith.minsi"(%wide, %limit : !pdl.value, !pdl.value)
      -> (%word : !pdl.type)
  pdl.rewrite %min {
    pdl.replace %min with (%wide : !pdl.value)
  }
}

// -----
// op: pdl.apply_native_rewrite
//
// A rewrite can only put together what it has matched or spells out. To compute something new, it calls a helper by name.
// Here one makes a zero of whichever type was matched.

pdl.pattern @xor_with_itself : benefit(1) {
  %type = pdl.type
  %x = pdl.operand
  %xor = pdl.operation "arith.xori"(%x, %x : !pdl.value, !pdl.value)
      -> (%type : !pdl.type)
  pdl.rewrite %xor {
    %number = pdl.attribute = 0
    %value = pdl.apply_native_rewrite "NumberOfType"(
        %number, %type : !pdl.attribute, !pdl.type) : !pdl.attribute
    %zero = pdl.operation "arith.constant" {"value" = %value} -> (%type : !pdl.type)
    pdl.replace %xor with %zero
  }
}
