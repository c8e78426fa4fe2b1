package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
)

// The IR is valid after every rewrite of a conversion. Where a value's type
// changes, a cast back to the old type serves the users that are not yet
// converted, and converted users look through it:
//
//	%a = old.make : i32          %b = new.make : i64            %b = new.make : i64
//	old.use %a               →   %a = cast %b : i64 to i32  →   new.use %b
//	                             old.use %a
//
// A pure op needs no such cast: it stays until the end, retired, so that the
// folds and patterns of its users still see the op that they expect.

// castMark is the Mark of the conversion's own casts. That of a replaced op is
// its position in replacements.replaced, plus one.
const castMark = -1

type replacements struct {
	replaced []replacement
	args     map[*ir.Value]*ir.Value // for replaced block arguments
	casts    []*ir.Op
	toTarget map[*ir.Value]*ir.Op // the cast of a value to its converted type
}

type replacement struct {
	op   *ir.Op
	arg  *ir.Value // instead of op
	with []*ir.Value
}

func (r *replacements) forget(kept int) {
	for _, undone := range r.replaced[kept:] {
		if undone.op != nil {
			undone.op.Mark = 0
		} else {
			delete(r.args, undone.arg)
		}
	}
	r.replaced = r.replaced[:kept]
}

// latest returns what has replaced v, or v itself.
func (r *replacements) latest(v *ir.Value) *ir.Value {
	for {
		var next *ir.Value
		if op := v.Op(); op == nil {
			next = r.args[v]
		} else if op.Mark > 0 {
			next = r.replaced[op.Mark-1].with[v.Index()]
		}
		if next == nil {
			return v
		}
		v = next
	}
}

func (c *conversion) replace(op *ir.Op, with []*ir.Value) {
	c.replaced = append(c.replaced, replacement{op: op, with: with})
	op.Mark = int32(len(c.replaced))
	mayRetire := op.Has(ir.NoMemoryEffect) && len(op.Regions()) == 0
	mayNeedCast := c.Types != nil && !op.Unused()
	if mayRetire && mayNeedCast {
		return
	}
	c.redirect(op, with)
	c.rw.Erase(op)
}

// redirect gives the uses of an op's results to their replacements, cast to the old types.
func (c *conversion) redirect(op *ir.Op, with []*ir.Value) {
	for i, result := range op.Results() {
		if !result.Unused() {
			c.rw.ReplaceUses(result, c.asType(c.latest(with[i]), result.Type()))
		}
	}
}

func (c *conversion) standIn(arg, with *ir.Value) *ir.Value {
	if c.args == nil {
		c.args = map[*ir.Value]*ir.Value{}
	}
	c.args[arg] = with
	c.replaced = append(c.replaced, replacement{arg: arg})
	if arg.Unused() {
		return with
	}
	return c.asType(with, arg.Type())
}

func (c *conversion) asType(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return c.sharedCast(v, t)[0]
}

func (c *conversion) cast(at ir.Point, inputs []*ir.Value, types ...ir.Type) *ir.Op {
	outer := c.rw.At
	c.rw.At = at
	cast := c.rw.Create(builtin.Cast, ir.State{Operands: inputs, Types: types})
	c.rw.At = outer
	cast.Mark = castMark
	c.casts = append(c.casts, cast)
	return cast
}

// castTo returns v as values of the given types, from the cast that it came from or from a new one.
func (c *conversion) castTo(v *ir.Value, types ...ir.Type) []*ir.Value {
	if source := v.Op(); source.Is(builtin.Cast) && source.NumResults() == 1 && ir.HaveTypes(source.Operands(), types) {
		return source.Operands()
	}
	return c.sharedCast(v, types...)
}

// sharedCast casts v, with the op that last did so if that gave the same types.
func (c *conversion) sharedCast(v *ir.Value, types ...ir.Type) []*ir.Value {
	cast := c.toTarget[v]
	if cast == nil || cast.Block() == nil || !ir.HaveTypes(cast.Results(), types) {
		if c.toTarget == nil {
			c.toTarget = map[*ir.Value]*ir.Op{}
		}
		cast = c.cast(ir.AfterValue(v), []*ir.Value{v}, types...)
		c.toTarget[v] = cast
	}
	return cast.Results()
}

// Converted returns the value that stands for v, with its converted type. It
// returns nil if that type has no conversion. Outside a conversion it returns v.
func (rw *Rewriter) Converted(v *ir.Value) *ir.Value {
	c := rw.conversion
	if c == nil {
		return v
	}
	t := rw.ConvertType(v.Type())
	if t == nil {
		return nil
	}
	v = c.latest(v)
	if v.Type() == t {
		return v
	}
	return c.latest(c.castTo(v, t)[0])
}

// ConvertedAll applies [Rewriter.Converted] to a list. If a type has no conversion, it declines.
func (rw *Rewriter) ConvertedAll(values []*ir.Value) (converted []*ir.Value, ok bool) {
	converted = rw.Arena.Keep(values)
	for i, v := range values {
		converted[i] = rw.Converted(v)
		if converted[i] == nil {
			return nil, rw.DeclineAt(v, "the type %v has no conversion", v.Type())
		}
	}
	return converted, true
}

// Expanded returns the values, of any number, that stand for v: see [TypeConverter.Expand].
func (rw *Rewriter) Expanded(v *ir.Value) []*ir.Value {
	types, _ := rw.ExpandType(v.Type())
	v = rw.conversion.latest(v)
	if len(types) == 1 && types[0] == v.Type() {
		return []*ir.Value{v}
	}
	if len(types) == 0 {
		return nil
	}
	return slices.Clone(rw.conversion.castTo(v, types...))
}

// Joined returns one value of the original type t that stands for any number
// of converted ones. Pass it to [Rewriter.Replace] to replace a result by several.
func (rw *Rewriter) Joined(t ir.Type, parts []*ir.Value) *ir.Value {
	if len(parts) == 1 {
		return parts[0]
	}
	return rw.conversion.cast(rw.At, parts, t).Result(0)
}

// ReplaceArgs gives each argument i of a block the types[i] instead. join,
// which may be nil, builds what stands for the old argument from the new ones,
// at the start of the block; it returns nil to leave that to [Rewriter.Joined].
func (rw *Rewriter) ReplaceArgs(block *ir.Block, types [][]ir.Type, join func(old *ir.Value, parts []*ir.Value) *ir.Value) {
	old, outerAt, outerLoc := block.Args(), rw.At, rw.Loc
	rw.Notify(ir.Event{Kind: ir.BlockChanging, Block: block})
	rw.At = ir.AtStart(block)
	var args []*ir.Value
	for i, arg := range old {
		if len(types[i]) == 1 && types[i][0] == arg.Type() {
			args = append(args, arg)
			continue
		}
		first := len(args)
		for _, t := range types[i] {
			args = append(args, block.AddArg(t, arg.Loc()))
		}
		var joined *ir.Value
		rw.Loc = arg.Loc()
		if join != nil {
			joined = join(arg, args[first:])
		}
		if joined == nil {
			joined = rw.Joined(arg.Type(), args[first:])
		}
		rw.replaceArg(arg, joined)
	}
	block.SetArgs(args)
	rw.At, rw.Loc = outerAt, outerLoc
}

// ConvertArgs converts the types of a block's arguments. If one has no conversion, it declines.
func (rw *Rewriter) ConvertArgs(block *ir.Block) bool {
	types, changes := make([][]ir.Type, len(block.Args())), false
	for i, arg := range block.Args() {
		var ok bool
		types[i], ok = rw.ExpandType(arg.Type())
		if !ok {
			return rw.DeclineAt(arg, "the type %v has no conversion", arg.Type())
		}
		changes = changes || len(types[i]) != 1 || types[i][0] != arg.Type()
	}
	if changes {
		rw.ReplaceArgs(block, types, nil)
	}
	return true
}

// dropRetired makes the users of the retired ops take what replaced them.
func (c *conversion) dropRetired() {
	rw := c.rw
	retired := slices.DeleteFunc(slices.Clone(c.replaced), func(r replacement) bool {
		return r.op == nil || r.op.Block() == nil
	})
	for _, r := range retired {
		rw.Erase(r.op)
	}
	for _, r := range retired {
		rw.Loc, rw.Origin.Op = r.op.Loc, r.op.ID()
		c.redirect(r.op, r.with)
	}
}

// finish removes the retired ops, and the casts that turned out to be needless.
func (c *conversion) finish(root *ir.Op) (err error) {
	if len(c.replaced) == 0 && len(c.casts) == 0 {
		return nil
	}
	rw := c.rw
	c.journal.undoing = true // nothing is rolled back from here on
	control := rw.Control
	rw.Control = nil
	rw.Try("finish-conversion", root, func() bool {
		c.dropRetired()
		ReconcileCasts(rw, c.casts)
		err = c.materializeCasts()
		return true
	})
	rw.Control = control
	return err
}
