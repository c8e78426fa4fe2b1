package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// A call is inlined by cutting its block in two, and putting a copy of the callee's blocks in between:
//
//	r = call @f, x               jump entry'
//	use r                      entry':  ... with x for the parameter ...;  jump after
//	                           after:   r = phi what each return gave;  use r
//
// Callees are finished before their callers, so a body that is copied needs no second look.

// Sizes in instructions. A function that has one caller is inlined up to a
// larger size, because what the caller knows of its buffers pays in its loops.
const (
	smallCallee  = 40
	singleCallee = 1500
	maxCaller    = 20000

	maxInlinedFrame = 1 << 18 // in bytes
)

// Inline replaces calls by the callee's body, callees first.
func Inline(m *mir.Module) {
	in := inliner{calls: map[*mir.Symbol]int{}, size: map[*mir.Func]int{}, own: map[*mir.Func]bool{}}
	funcs := m.Funcs()
	for _, f := range funcs {
		in.own[f] = true
		for v := range f.Values {
			if callee := v.Callee(); callee != nil {
				in.calls[callee]++
			}
		}
	}
	for _, f := range funcs {
		in.visit(f)
	}
}

type inliner struct {
	own   map[*mir.Func]bool // those of other modules may be past this stage
	calls map[*mir.Symbol]int
	size  map[*mir.Func]int // of the functions visited; maxCaller if it cannot be inlined
}

func (in *inliner) visit(f *mir.Func) {
	if _, seen := in.size[f]; seen {
		return
	}
	in.size[f] = maxCaller // this keeps a recursive call as it is
	size, changed := f.Size(), false
	for _, b := range f.Blocks {
		// Going backwards, each call has few values after it left to move.
		for i, v := range slices.Backward(b.Values) {
			callee := v.Callee()
			if callee == nil || !in.own[callee.Func] {
				continue
			}
			in.visit(callee.Func)
			if canInline(b.Values[i:], callee) && in.isWorthwhile(callee, size) {
				size += in.size[callee.Func]
				inlineCall(f, b, i, callee.Func)
				changed = true
			}
		}
	}
	if changed {
		f.Analyze()
		Simplify(f)
	}
	if hasSmallFrame(f) {
		in.size[f] = f.Size()
	}
}

// hasSmallFrame reports whether a caller can afford to keep the stack that f uses.
func hasSmallFrame(f *mir.Func) bool {
	var bytes int64
	for v := range f.Values {
		switch v.Op {
		case mir.Alloca:
			return false
		case mir.Slot:
			bytes += v.Imm
		}
	}
	return bytes <= maxInlinedFrame
}

// canInline judges the call that starts a list of values. One through a pointer may not match its callee.
func canInline(values []*mir.Value, callee *mir.Symbol) bool {
	call, results := values[0], mir.Leading(mir.Result, values[1:])
	hasType := func(v *mir.Value, t mir.Type) bool { return v.Type == t }
	matches := slices.EqualFunc(call.Args[1:], callee.Params, hasType) && slices.EqualFunc(results, callee.Results, hasType)
	copies := callee.Prototype.Copies() || call.Prototype().Copies() // only a real call makes the copy
	return matches && !copies && !callee.NoInline
}

func (in *inliner) isWorthwhile(callee *mir.Symbol, callerSize int) bool {
	size, limit := in.size[callee.Func], smallCallee
	if in.calls[callee] == 1 {
		limit = singleCallee
	}
	return size <= limit && callerSize+size < maxCaller
}

// inlineCall expands the call at a position of a block.
func inlineCall(f *mir.Func, block *mir.Block, position int, callee *mir.Func) {
	call, after := block.Values[position], f.NewBlock()
	mir.MoveSuccs(block, after)
	for _, v := range block.Values[position+1:] {
		if v.Op == mir.Result && len(after.Phis()) == len(after.Values) {
			v.ReplaceWith(f.NewPhi(after, v.Type, call.Origin))
			continue
		}
		v.Block = after
		after.Values = append(after.Values, v)
	}
	block.Values = block.Values[:position]

	c := newCloner(f.NewBuilder(block))
	c.foreign, c.Origin = true, call.Origin
	blocks := make([]*mir.Block, len(callee.Blocks))
	for i := range blocks {
		blocks[i] = f.NewBlock()
	}
	c.Jump(blocks[0])
	args := call.Args[1:]
	for i, b := range callee.Blocks {
		c.At(blocks[i])
		for _, v := range b.Values {
			switch v.Op {
			case mir.Param:
				c.copies[v] = args[0].Resolve()
				args = args[1:]
			case mir.Phi:
				c.copies[v] = f.NewPhi(blocks[i], v.Type, v.Origin)
			case mir.Return:
				c.Jump(after, c.all(v.Args)...)
			default:
				c.clone(v)
			}
		}
	}
	for i, b := range callee.Blocks {
		for _, succ := range b.Succs {
			blocks[i].Succs = append(blocks[i].Succs, blocks[succ.Index])
		}
		for _, pred := range b.Preds {
			blocks[i].Preds = append(blocks[i].Preds, blocks[pred.Index])
		}
		for _, phi := range b.Phis() {
			c.copies[phi].Args = c.all(phi.Args)
		}
	}
}
