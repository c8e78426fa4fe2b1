package ir

// A copy is made in program order, and each operand is looked up in a [Mapping] of the values copied so far. A value that
// is not there is taken to come from outside, and is shared with the original. That guess is wrong for a use that stands
// before its definition, so a second walk mends those once everything has been copied.

// A Mapping records what stands for which value and block in a copy. The zero
// Mapping is empty, and maps everything to itself.
type Mapping struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// Set maps one value to another.
func (m *Mapping) Set(from, to *Value) {
	if m.values == nil {
		m.values = map[*Value]*Value{}
	}
	m.values[from] = to
}

// SetAll maps each value of from to the one at its position in to.
func (m *Mapping) SetAll(from, to []*Value) {
	for i, v := range from {
		m.Set(v, to[i])
	}
}

// Has reports whether the value is mapped.
func (m *Mapping) Has(v *Value) bool { return m.values[v] != nil }

// Get returns what stands for v.
func (m *Mapping) Get(v *Value) *Value {
	if to := m.values[v]; to != nil {
		return to
	}
	return v
}

// GetAll returns a new list of what stands for each value.
func (m *Mapping) GetAll(values []*Value) []*Value {
	mapped := make([]*Value, len(values))
	for i, v := range values {
		mapped[i] = m.Get(v)
	}
	return mapped
}

// Block returns what stands for b.
func (m *Mapping) Block(b *Block) *Block {
	if to := m.blocks[b]; to != nil {
		return to
	}
	return b
}

// Clone inserts a deep copy of op, with operands as m maps them, and records
// the copy's values in m, which may be nil.
func (b *Builder) Clone(op *Op, m *Mapping) *Op {
	if m == nil {
		m = &Mapping{}
	}
	clone := b.cloneOp(op, m)
	for _, region := range clone.Regions() {
		for block := range region.Blocks() {
			remapForwardUses(block, m)
		}
	}
	return b.Insert(clone)
}

// CloneRegion copies the blocks of from into to, before a block or last if
// that is nil. Block arguments that m already maps are left out.
func (b *Builder) CloneRegion(from, to *Region, before *Block, m *Mapping) {
	if m == nil {
		m = &Mapping{}
	}
	var copies Region
	b.cloneBlocks(from, &copies, m, true)
	for block := range copies.Blocks() {
		remapForwardUses(block, m)
		to.Insert(block, before)
		b.Notify(Event{Kind: BlockInserted, Block: block})
		for op := range block.Ops() {
			b.Notify(Event{Kind: OpInserted, Op: op})
		}
	}
}

// CloneBody inserts copies of all but the terminator of a block, with the
// given values for its arguments, and returns what the terminator would yield.
func (b *Builder) CloneBody(block *Block, args []*Value, m *Mapping) []*Value {
	if m == nil {
		m = &Mapping{}
	}
	m.SetAll(block.args, args)
	for op := block.first; op != block.last; op = op.next {
		b.Clone(op, m)
	}
	return m.GetAll(block.last.Operands())
}

// Remake inserts an op of the same kind and attributes as op, with other
// operands and result types, and with empty regions.
func (b *Builder) Remake(op *Op, operands []*Value, types []Type) *Op {
	remade := b.copyShell(op, operands)
	b.AddResults(remade, types)
	remade.addSuccessors(op.Successors())
	return b.Insert(remade)
}

func (b *Builder) copyShell(op *Op, operands []*Value) *Op {
	shell := b.allocate(op.Def)
	shell.Loc, shell.originOp = op.Loc, op.id
	b.setOperands(shell, operands, nil)
	copy(shell.Properties(), op.Properties())
	shell.SetDiscardable(op.Discardable())
	shell.addRegions(nil, len(op.Regions()))
	return shell
}

func (b *Builder) cloneOp(op *Op, m *Mapping) *Op {
	operands := make([]*Value, 0, 8)
	for _, v := range op.Operands() {
		operands = append(operands, m.Get(v))
	}
	clone := b.copyShell(op, operands)
	for i, result := range b.allocateResults(clone, op.NumResults()) {
		result.typ = op.Result(i).typ
		m.Set(op.Result(i), result)
	}
	successors := op.Successors()
	for i, block := range successors {
		successors[i] = m.Block(block)
	}
	clone.addSuccessors(successors)
	for i, region := range op.Regions() {
		b.cloneBlocks(region, clone.Region(i), m, false)
	}
	return clone
}

func (b *Builder) cloneBlocks(from, to *Region, m *Mapping, skipMappedArgs bool) {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	for block := range from.Blocks() {
		clone := &Block{}
		for _, arg := range block.args {
			if !skipMappedArgs || !m.Has(arg) {
				m.Set(arg, clone.AddArg(arg.typ, arg.Loc()))
			}
		}
		m.blocks[block] = clone
		to.Insert(clone, nil)
	}
	for block := range from.Blocks() {
		for op := range block.Ops() {
			m.blocks[block].Insert(b.cloneOp(op, m), nil)
		}
	}
}

// remapForwardUses mends the uses that were copied before their definitions,
// which only graph regions and regions of several blocks have.
func remapForwardUses(block *Block, m *Mapping) {
	for op := range block.Ops() {
		Walk(op, func(op *Op) {
			for i, v := range op.Operands() {
				if to := m.values[v]; to != nil && isCopyOf(to, v) && block.region.Encloses(to) {
					op.SetOperand(i, to)
				}
			}
		})
	}
}

func isCopyOf(v, original *Value) bool {
	return v.op != nil && original.op != nil && v.op.originOp == original.op.id
}
