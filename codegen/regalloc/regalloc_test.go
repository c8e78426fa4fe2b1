package regalloc_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irscope/irscope/codegen/amd64"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/regalloc"
)

// A program builds a random function that keeps more values alive than there are registers.
type program struct {
	*mir.Builder
	*rand.Rand
	live []*mir.Value
}

func (p *program) any(t mir.Type) *mir.Value {
	for {
		if v := p.live[p.IntN(len(p.live))]; v.Type == t {
			return v
		}
	}
}

func (p *program) statements(count, depth int) {
	for range count {
		i := p.IntN(len(p.live))
		x := p.live[i]
		switch kind := p.IntN(12); {
		case kind < 2 && depth > 0:
			p.region(kind == 0, depth-1)
		case kind == 2:
			p.live[i] = p.Call(p.Addr(&mir.Symbol{Name: "f"}), []mir.Type{x.Type}, p.any(mir.I64), x, p.any(mir.F64))[0]
		case x.Type == mir.F64:
			p.live[i] = p.Op(mir.FMA, p.any(x.Type), p.Float(x.Type, float64(p.IntN(9)+2)), p.any(x.Type))
		default:
			p.live[i] = p.Op([]mir.Op{mir.Add, mir.Mul, mir.SDiv, mir.Shl}[p.IntN(4)], x, p.any(x.Type))
		}
	}
}

func (p *program) region(loops bool, depth int) {
	condition := func() *mir.Value { return p.Emit(mir.Cmp, mir.I1, int64(mir.Less), p.any(mir.I64), p.any(mir.I64)) }
	if loops {
		p.live = p.Repeat(p.live, func(carried []*mir.Value) ([]*mir.Value, *mir.Value) {
			// Some values go round the loop, and the others are only read in it.
			for i := range carried {
				if i%3 == 0 {
					p.live[i] = carried[i]
				}
			}
			p.live = slices.Clone(p.live)
			p.statements(p.IntN(12), depth)
			return p.live, condition()
		})
		return
	}
	p.live = p.When(condition(), slices.Clone(p.live), func() []*mir.Value {
		p.statements(p.IntN(12), depth)
		return p.live
	})
}

func randomFunc(seed uint64) *mach.Func {
	r := rand.New(rand.NewPCG(seed, 0))
	f := mir.NewFunc(&mir.Symbol{Params: slices.Repeat([]mir.Type{mir.I64, mir.F64}, 2+r.IntN(24))})
	p := &program{Builder: f.NewBuilder(f.Blocks[0]), Rand: r}
	p.live = p.Params()
	p.statements(30, 3)
	p.Emit(mir.Return, mir.Void, 0, p.live...)
	f.Analyze()
	return mach.Select(amd64.New(false), f, 0)
}

// A machine runs instructions on symbols instead of numbers, and records what each real one reads.
type machine struct {
	registers map[mach.Reg]string
	frame     map[mach.Address]string
	trace     []string
}

func (m *machine) step(in *mach.Instr) {
	switch r := in.Regs[0]; {
	case in.Op == mach.Copy:
		m.registers[r] = m.registers[in.Regs[1]]
	case in.Op == mach.Spill && in.Regs[mach.BaseSlot] == mach.Locals:
		m.frame[in.Address()] = m.registers[r]
	case in.Op == mach.Reload && in.Regs[mach.BaseSlot] == mach.Locals:
		m.registers[r] = m.frame[in.Address()]
	case in.Flags&mach.Constant != 0:
		m.registers[r] = fmt.Sprintf("%s %d %x", in.Op.Key, in.Imm, cmp.Or(in.Sym, &mir.Symbol{}).Data)
	default:
		m.compute(in)
	}
}

func (m *machine) compute(in *mach.Instr) {
	const folded = mach.Reg(-100) // stands for an operand that is read from its slot
	var reads, writes []mach.Reg
	for slot, r := range in.Regs {
		if r == 0 && in.Regs[mach.BaseSlot] == mach.Locals && slot < len(in.Op.Operands) &&
			in.Op.Operands[slot][0] == 'm' {
			reads = append(reads, folded)
			m.registers[folded] = m.frame[in.Address()]
		}
		if r > 0 && in.ReadsSlot(slot) {
			reads = append(reads, r)
		}
		if in.WritesSlot(slot) {
			writes = append(writes, r)
		}
	}
	if in.Fixed != nil {
		reads = append(reads, in.Fixed.Reads...)
		writes = append(writes, in.Fixed.Writes...)
	}
	event := in.Op.Name
	for _, r := range reads {
		event += " " + m.registers[r]
	}
	m.trace = append(m.trace, event)
	for i, r := range writes {
		m.registers[r] = fmt.Sprintf("%d.%d", len(m.trace), i)
	}
}

// walk follows a random path through a function.
func walk(f *mach.Func, seed uint64) []string {
	m, r := &machine{registers: map[mach.Reg]string{}, frame: map[mach.Address]string{}}, rand.New(rand.NewPCG(seed, 1))
	for b, steps := f.Blocks[0], 0; steps < 200; steps++ {
		for i := range b.Instrs {
			m.step(&b.Instrs[i])
		}
		if len(b.Succs) == 0 {
			break
		}
		b = f.Blocks[b.Succs[r.IntN(len(b.Succs))].Index]
	}
	return m.trace
}

// TestAllocationKeepsValues checks that along any path, each instruction reads
// the same values after allocation as before.
func TestAllocationKeepsValues(t *testing.T) {
	for seed := range uint64(150) {
		before, after := randomFunc(seed), randomFunc(seed)
		regalloc.Allocate(after)
		for path := range uint64(4) {
			want, got := walk(before, path), walk(after, path)
			for i := range want {
				if i >= len(got) || got[i] != want[i] {
					t.Fatalf("seed %d: instruction %d should be %q, in %q", seed, i, want[i], got[i:min(i+1, len(got))])
				}
			}
		}
	}
}
