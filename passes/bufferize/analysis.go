package bufferize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
)

// An analysis decides which uses of tensors work in place.
type analysis struct {
	options *Options
	models  *ir.Table[*model]
	symbols ir.Symbols
	order   ir.Dominance
	loops   blockLoops

	inPlace   map[*ir.Use]bool
	reasons   map[*ir.Use]*conflict // why a use does not work in place
	classes   map[*ir.Value]*class
	equals    map[*ir.Value]*ir.Value // a union-find forest of values that have the very same buffer
	summaries map[*ir.Op]*summary

	spans       map[*ir.Op]span
	accesses    map[*ir.Use]ir.EffectKind
	isReadCache map[*ir.Value]bool
	definitions map[*ir.Value][]*ir.Value

	readOnlyModules map[*ir.Op]bool
}

// A class is a set of tensors that may share a buffer. No write in it conflicts with a read in it.
type class struct {
	values        []*ir.Value
	reads, writes useList
	racing        *ir.Use   // one of the writes that several threads make, if any
	readOnly      *ir.Value // one of the values whose buffer must not be written, if any
}

func newAnalysis(options *Options) *analysis {
	return &analysis{
		options:     options,
		models:      models(),
		inPlace:     map[*ir.Use]bool{},
		reasons:     map[*ir.Use]*conflict{},
		classes:     map[*ir.Value]*class{},
		equals:      map[*ir.Value]*ir.Value{},
		summaries:   map[*ir.Op]*summary{},
		spans:       map[*ir.Op]span{},
		accesses:    map[*ir.Use]ir.EffectKind{},
		isReadCache: map[*ir.Value]bool{},
		definitions: map[*ir.Value][]*ir.Value{},

		readOnlyModules: map[*ir.Op]bool{},
	}
}

// skips reports whether the code around op copies before every write.
func (a *analysis) skips(op *ir.Op) bool {
	if function := op.Enclosing(ir.IsolatedFromAbove); !op.Is(fn.Func) && function != nil {
		op = function
	}
	return a.options.CopyBeforeWrite || slices.Contains(a.options.Unanalyzed, op.SymbolName())
}

// analyze decides on every use of a tensor within unit.
func (a *analysis) analyze(unit *ir.Op) error {
	var ops []*ir.Op
	ir.WalkPost(unit, func(op *ir.Op) {
		if hasTensors(op) && !a.skips(op) {
			ops = append(ops, op)
		}
	})
	if len(ops) > 0 {
		a.number(unit, false)
	}
	for _, op := range ops {
		a.joinAliases(op)
	}
	for _, op := range ops {
		if err := a.pin(op); err != nil {
			return err
		}
	}
	// A yield comes next: it needs a copy only if an op that has no choice leaves it none.
	for _, op := range ops {
		if m := a.model(op); m != nil && m.yields {
			a.tryAllInPlace(op)
		}
	}
	for i := range ops {
		if !a.options.TopDown {
			i = len(ops) - 1 - i
		}
		a.tryAllInPlace(ops[i])
	}
	for _, op := range ops {
		a.findEquals(op)
	}
	for _, op := range ops {
		if m := a.model(op); m != nil && m.check != nil {
			if err := m.check(a, op); err != nil {
				return err
			}
		}
	}
	return nil
}

// joinAliases puts into one class all that may share the buffer of one operand. A copy would not part them: they
// would share the copy. No class has a write yet, so this can't lead to a conflict.
func (a *analysis) joinAliases(op *ir.Op) {
	for _, use := range tensorUses(op) {
		if aliases := a.aliases(use); len(aliases) > 1 {
			a.merge(a.addClasses(nil, aliases))
		}
	}
}

func (a *analysis) addClasses(classes []*class, aliases []alias) []*class {
	for _, alias := range aliases {
		if c := a.class(alias.value); !slices.Contains(classes, c) {
			classes = append(classes, c)
		}
	}
	return classes
}

// pin puts in place the operands that have no choice.
func (a *analysis) pin(op *ir.Op) error {
	m := a.model(op)
	if m != nil && op.Is(bufferization.ToTensor) && !op.HasAttr("restrict") && !op.Unused() {
		return op.Errorf("needs 'restrict': without it, the analysis can't know which other tensors share this buffer")
	}
	if m == nil || !m.pinned {
		return nil
	}
	for _, use := range tensorUses(op) {
		if !a.tryInPlace(use) {
			return op.Errorf("must use the buffer of operand #%d itself, but %v", use.Index(), a.reasons[use])
		}
	}
	return nil
}

func (a *analysis) tryAllInPlace(op *ir.Op) {
	for _, use := range tensorUses(op) {
		if !a.inPlace[use] {
			a.tryInPlace(use)
		}
	}
}

// tryInPlace lets a use work in place, unless that leads to a conflict.
func (a *analysis) tryInPlace(use *ir.Use) bool {
	classes := a.addClasses([]*class{a.class(use.Value())}, a.aliases(use))
	// The write starts as a class of its own, so that it is compared with all the others.
	if a.writes(use) {
		write := &class{}
		write.writes.add(use, a.spans[use.Op])
		if a.isRace(use) {
			write.racing = use
		}
		classes = append(classes, write)
	}
	if found := a.findConflict(classes); found != nil {
		a.reasons[use] = found
		return false
	}
	a.inPlace[use] = true
	a.merge(classes)
	return true
}

func (a *analysis) class(v *ir.Value) *class {
	if c := a.classes[v]; c != nil {
		return c
	}
	c := &class{values: []*ir.Value{v}}
	if a.isReadOnly(v) {
		c.readOnly = v
	}
	for use := range v.Uses() {
		if a.needsContents(use) {
			c.reads.add(use, a.lifetime(use))
		}
	}
	a.classes[v] = c
	return c
}

func (a *analysis) isReadOnly(v *ir.Value) bool {
	m := a.model(owner(v))
	return m == nil || m.readOnly != nil && m.readOnly(a, v)
}

func (a *analysis) merge(classes []*class) {
	largest := slices.MaxFunc(classes, func(x, y *class) int { return len(x.values) - len(y.values) })
	for _, c := range classes {
		if c == largest {
			continue
		}
		for _, v := range c.values {
			a.classes[v] = largest
		}
		largest.values = append(largest.values, c.values...)
		largest.reads.addAll(&c.reads)
		largest.writes.addAll(&c.writes)
		largest.racing = cmp.Or(largest.racing, c.racing)
		// A result says more than an argument: not even a caller may write to it.
		if largest.readOnly == nil || largest.readOnly.Op() == nil {
			largest.readOnly = cmp.Or(c.readOnly, largest.readOnly)
		}
	}
}

func (a *analysis) representative(v *ir.Value) *ir.Value {
	for a.equals[v] != nil {
		v = a.equals[v]
	}
	return v
}

// same reports whether two tensors are known to have the very same buffer.
func (a *analysis) same(x, y *ir.Value) bool { return a.representative(x) == a.representative(y) }

// findEquals notes each result that certainly has the whole buffer of another tensor.
func (a *analysis) findEquals(op *ir.Op) {
	for _, result := range appendTensors(nil, op.Results()) {
		sources := a.sources(result)
		shares := func(s source) bool { return s.whole && a.inPlace[s.use] }
		i := slices.IndexFunc(sources, func(s source) bool { return shares(s) && s.certain })
		differs := func(s source) bool { return !shares(s) || !a.same(s.use.Value(), sources[0].use.Value()) }
		if i >= 0 || len(sources) > 0 && !slices.ContainsFunc(sources, differs) {
			a.equals[result] = a.representative(sources[max(i, 0)].use.Value())
		}
	}
}

func (a *analysis) access(use *ir.Use) ir.EffectKind {
	kind, known := a.accesses[use]
	if known {
		return kind
	}
	switch m := a.model(use.Op); {
	case m == nil:
		kind = ir.Read | ir.Write
	case m.access == nil:
		kind = ir.Read
	default:
		kind = m.access(a, use)
	}
	a.accesses[use] = kind
	return kind
}

func (a *analysis) reads(use *ir.Use) bool  { return a.access(use)&ir.Read != 0 }
func (a *analysis) writes(use *ir.Use) bool { return a.access(use)&ir.Write != 0 }

func (a *analysis) aliases(use *ir.Use) []alias {
	switch m := a.model(use.Op); {
	case m == nil:
		return anyResult(use.Op)
	case m.aliases != nil:
		return m.aliases(a, use)
	}
	return nil
}

// needsContents reports whether a use reads its tensor, itself or through a view that it makes.
func (a *analysis) needsContents(use *ir.Use) bool {
	return a.reads(use) || !a.writes(use) && slices.ContainsFunc(a.aliases(use), func(x alias) bool {
		return a.isRead(x.value)
	})
}

// isRead reports whether any use of v needs its contents.
func (a *analysis) isRead(v *ir.Value) bool {
	read, known := a.isReadCache[v]
	if known {
		return read
	}
	a.isReadCache[v] = true // what a cycle of branches finds
	for use := range v.Uses() {
		read = a.needsContents(use)
		if read {
			break
		}
	}
	a.isReadCache[v] = read
	return read
}

// A source is a use that has some value as an alias.
type source struct {
	use *ir.Use
	alias
}

// sources returns the uses whose buffer v may have.
func (a *analysis) sources(v *ir.Value) (list []source) {
	consider := func(op *ir.Op) {
		for _, use := range tensorUses(op) {
			for _, x := range a.aliases(use) {
				if x.value == v {
					list = append(list, source{use, x})
				}
			}
		}
	}
	if v.Op() == nil && !v.Block().IsEntry() {
		for edge := range v.Block().Edges() {
			consider(edge.From)
		}
		return list
	}
	consider(owner(v))
	if v.Op() != nil {
		for _, region := range v.Op().Regions() {
			for block := range region.Blocks() {
				consider(block.Last())
			}
		}
	}
	return list
}

// trace follows v back through the sources that follow accepts, or all if it
// is nil. It returns the values at which stop holds, and those that lead no further.
func (a *analysis) trace(v *ir.Value, stop func(*ir.Value) bool, follow func(source) bool) (stops, ends []*ir.Value) {
	seen, pending := map[*ir.Value]bool{v: true}, []*ir.Value{v}
	for len(pending) > 0 {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if stop(v) {
			stops = append(stops, v)
			continue
		}
		var sources []source
		if a.model(owner(v)) != nil {
			sources = a.sources(v)
		}
		ended := len(sources) == 0
		for _, s := range sources {
			if next := s.use.Value(); follow != nil && !follow(s) {
				ended = true
			} else if !seen[next] {
				seen[next], pending = true, append(pending, next)
			}
		}
		if ended {
			ends = append(ends, v)
		}
	}
	return stops, ends
}

// isDefinition reports whether v gets new contents where it is defined, and is not merely a view.
func (a *analysis) isDefinition(v *ir.Value) bool {
	op := v.Op()
	if op == nil || a.model(op) == nil {
		return true
	}
	if undefined := a.model(op).undefined; undefined != nil {
		return !undefined(op)
	}
	sources := a.sources(v)
	return len(sources) == 0 || slices.ContainsFunc(sources, func(s source) bool {
		calleeMayFill := op.Is(fn.Call) && !s.certain
		return a.writes(s.use) || calleeMayFill ||
			len(op.Regions()) > 0 && slices.ContainsFunc(a.definitionsOf(s.use.Value()), op.Encloses)
	})
}

// definitionsOf returns the values that may have given v its contents: none if those are undefined.
func (a *analysis) definitionsOf(v *ir.Value) []*ir.Value {
	found, known := a.definitions[v]
	if !known {
		found, _ = a.trace(v, a.isDefinition, nil)
		a.definitions[v] = found
	}
	return found
}
