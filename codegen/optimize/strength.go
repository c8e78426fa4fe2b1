package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// An address base + stride*i needs a multiplication in each pass. A pointer that advances with i needs only a sum:
//
//	i = phi 0, i + 1                   p = phi a, p + 8*n
//	load a + 8*n*i                     load p
//	load a + 8*n*i + 8                 load p + 8
//
// Accesses that differ by a constant share a pointer. Where the target can add two registers in an access, those
// with one stride share a single offset, and each adds its own base.

// A stream is the accesses of a loop that advance with one counter by one stride.
type stream struct {
	counter
	stride   polynomial
	bases    []polynomial // without their constants
	accesses []streamAccess
}

type streamAccess struct {
	value  *mir.Value
	base   int
	offset int64
}

type reducedAddress struct {
	base, index *mir.Value
	offset      int64
}

// ReduceStrength replaces the multiplications in the addresses of innermost
// loops by pointers that advance. indexed says that the target can add a base,
// an index scaled by up to 8 and a constant as part of an access.
func ReduceStrength(f *mir.Func, indexed bool) {
	if len(f.Loops) == 0 {
		return
	}
	facts := newFacts(f)
	defer facts.release()
	r := &reducer{Builder: f.NewBuilder(nil), addresses: map[*mir.Value]reducedAddress{}}
	for _, l := range f.Loops {
		if !l.IsInnermost() {
			continue
		}
		for _, s := range findStreams(l, facts.known) {
			rest, scale := s.stride.splitConstant()
			accessScales := indexed && len(rest) == 0 && slices.Contains([]int64{1, 2, 4, 8}, scale)
			if !accessScales {
				r.reduce(s, l, indexed && len(s.bases) > 1)
			}
		}
	}
	if len(r.counters) > 0 {
		f.Translate(r.replaceAddress)
		// The increments come last, so that no address is taken for one of them.
		for _, c := range r.counters {
			l := c.phi.Block.Loop
			b := f.NewBuilder(l.Latch())
			b.Origin = c.phi.Origin
			c.phi.Args[l.Header.PredIndex(l.Latch())] = b.Op(mir.Add, c.phi, c.step.Resolve())
		}
		f.Sweep()
	}
}

type reducer struct {
	*mir.Builder
	addresses map[*mir.Value]reducedAddress
	counters  []counter // the new ones
}

func (r *reducer) replaceAddress(b *mir.Builder, v *mir.Value) *mir.Value {
	if v.Op.Accesses() {
		if a, ok := r.addresses[v]; ok {
			v.Args[0] = b.OpImm(mir.Add, b.Op(mir.Add, a.base.Resolve(), a.index), a.offset)
		}
	}
	return nil
}

func findStreams(l *mir.Loop, known polynomials) (streams []*stream) {
	for _, phi := range l.Header.Phis() {
		c, ok := counterOf(l, phi)
		if !ok || phi.Type != mir.I64 {
			continue
		}
		first := len(streams)
		for _, v := range memoryOps(l) {
			if !v.Op.Accesses() {
				continue
			}
			base, stride, ok := known.of(v.Args[0]).linearIn(l, phi)
			if !ok || len(stride) == 0 {
				continue
			}
			i := slices.IndexFunc(streams[first:], func(s *stream) bool { return slices.Equal(s.stride, stride) })
			if i < 0 {
				i = len(streams) - first
				streams = append(streams, &stream{counter: c, stride: stride})
			}
			streams[first+i].add(v, base)
		}
	}
	return streams
}

func (s *stream) add(v *mir.Value, address polynomial) {
	base, offset := address.splitConstant()
	i := slices.IndexFunc(s.bases, func(p polynomial) bool { return slices.Equal(p, base) })
	if i < 0 {
		i = len(s.bases)
		s.bases = append(s.bases, base)
	}
	s.accesses = append(s.accesses, streamAccess{v, i, offset})
}

// reduce gives each base a pointer of its own, or all of them one shared offset.
func (r *reducer) reduce(s *stream, l *mir.Loop, share bool) {
	b := r.Builder
	b.At(l.Preheader).Origin = s.accesses[0].value.Origin
	stride := s.stride.emit(b)
	start, step := b.Op(mir.Mul, s.first, stride), b.Op(mir.Mul, s.step, stride)
	shared := b.Const(mir.I64, 0)
	if share {
		shared = r.newCounter(l, start, step)
	}
	pointers := make([]*mir.Value, len(s.bases))
	for i, p := range s.bases {
		pointers[i] = p.emit(b)
		if !share {
			pointers[i] = r.newCounter(l, b.Op(mir.Add, pointers[i], start), step)
		}
	}
	for _, a := range s.accesses {
		r.addresses[a.value] = reducedAddress{pointers[a.base], shared, a.offset}
	}
}

// newCounter adds a phi. Its increment is still to come.
func (r *reducer) newCounter(l *mir.Loop, first, step *mir.Value) *mir.Value {
	phi := r.Func.NewPhi(l.Header, first.Type, r.Origin, first, first)
	phi.Args[l.Header.PredIndex(l.Latch())] = r.Undef(first.Type)
	r.counters = append(r.counters, counter{phi: phi, step: step})
	return phi
}
