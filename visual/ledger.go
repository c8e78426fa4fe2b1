package visual

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Lineage comes from two sources. A walk at the end of each step says for certain which ops are new and which are gone.
// The rewriter's events, heard during the step, say which rewrite did it and what each op was made from. Ops that come and
// go within one step get no number, and an op that was made from one of them is traced through it to an op that has.

// A ledger numbers the ops of a compilation, and keeps what happened to each.
type ledger struct {
	numbers opTable[Op]
	ops     []opRecord // by number; the first is unused
	events  []opEvent  // in the order of their steps
	alive   []Op       // in the last step

	// reports holds what the listener heard during the present step.
	reports opTable[report]

	// Events hold the names of rewrites by index, which keeps them small and free of pointers.
	rewrites  []string
	rewriteOf map[string]int32

	parsedOps int
	atPlace   map[place]Op // the first parsed op there; made when first needed
}

// A place is a line and a column of the source.
type place struct{ line, column uint32 }

type opRecord struct {
	id ir.OpID
	place
	def      *ir.OpDef
	origin   Op // the op that it was made from
	lastSeen int32
}

type opEvent struct {
	op   Op
	step int32
	deed
}

// A deed is something done to an op, and the index of the rewrite that did it.
type deed struct {
	verb verb
	by   int32
}

type verb uint8

const (
	untouched verb = iota
	parsed
	made
	changed
	moved
	replaced
	erased
)

func (v verb) String() string {
	return [...]string{"", "parsed", "made", "changed", "moved", "replaced", "erased"}[v]
}

// A report is the making of an op in one step, and the last other thing done to it.
type report struct {
	origin ir.OpID
	madeBy int32
	last   deed
}

func newLedger() *ledger {
	return &ledger{
		numbers: opTable[Op]{}, ops: make([]opRecord, 1), reports: opTable[report]{},
		rewrites: []string{""}, rewriteOf: map[string]int32{"": 0},
	}
}

// hear notes a change to the IR, and the rewrite that made it.
func (l *ledger) hear(event ir.Event, rewrite string) {
	if event.Op == nil {
		return
	}
	by, known := l.rewriteOf[rewrite]
	if !known {
		by = int32(len(l.rewrites))
		l.rewrites = append(l.rewrites, rewrite)
		l.rewriteOf[rewrite] = by
	}
	r := l.reports.at(event.Op.ID())
	switch event.Kind {
	case ir.OpInserted:
		r.origin, r.madeBy = event.Op.Origin().Op, by
	case ir.OpMoved:
		r.last = deed{moved, by}
	case ir.OpChanged, ir.OperandChanged:
		r.last = deed{changed, by}
	case ir.OpReplacing:
		r.last = deed{replaced, by}
	case ir.OpErasing:
		if r.last.verb != replaced {
			r.last = deed{erased, by}
		}
	}
}

// enter records the ops of a step, and fills in its figures.
func (l *ledger) enter(module *ir.Op, step *Step) {
	previous, now, kinds := l.alive, int32(step.Index), map[*ir.OpDef]int{}
	l.alive = make([]Op, 0, len(previous))
	for op := range module.Walk() {
		if op.IsImplied() {
			continue
		}
		number := l.numbers.get(op.ID())
		if number == 0 {
			number = l.add(op, now)
			step.Added++
		} else if last := l.reports.get(op.ID()).last; last.verb == moved || last.verb == changed {
			l.note(number, now, last)
		}
		l.ops[number].lastSeen = now
		l.alive = doubling(l.alive, number)
		kinds[op.Def]++
	}
	for _, number := range previous {
		if l.ops[number].lastSeen != now {
			l.noteEnd(number, now)
			step.Removed++
		}
	}
	census := Census{}
	for def, count := range kinds {
		census.Add(def.Name, count)
	}
	step.Size, step.Dialects = len(l.alive)-1, census.Sorted()
	if step.Kind == Input {
		l.parsedOps = len(l.ops)
	}
	clear(l.reports)
}

func (l *ledger) add(op *ir.Op, step int32) Op {
	number := Op(len(l.ops))
	record := opRecord{id: op.ID(), place: place{op.Loc.Line, op.Loc.Col}, def: op.Def}
	if step == 0 {
		l.note(number, step, deed{verb: parsed})
	} else {
		record.origin = l.originOf(op, record.place)
		l.note(number, step, deed{made, l.reports.get(op.ID()).madeBy})
	}
	*l.numbers.at(op.ID()) = number
	l.ops = doubling(l.ops, record)
	return number
}

// originOf looks past the ops that came and went within the step. An op that
// does not say where it came from is taken to come from its place in the source.
func (l *ledger) originOf(op *ir.Op, at place) Op {
	for id := op.Origin().Op; id != 0; id = l.reports.get(id).origin {
		if number := l.numbers.get(id); number != 0 {
			return number
		}
	}
	if l.atPlace == nil {
		l.atPlace = make(map[place]Op, l.parsedOps)
		for number, record := range slices.Backward(l.ops[:l.parsedOps]) {
			if record.line > 0 {
				l.atPlace[record.place] = Op(number)
			}
		}
	}
	return l.atPlace[at]
}

func (l *ledger) note(op Op, step int32, what deed) {
	l.events = doubling(l.events, opEvent{op, step, what})
}

// noteEnd notes that an op is gone. It may have gone with an op around it, which no report says.
func (l *ledger) noteEnd(op Op, step int32) {
	last := l.reports.get(l.ops[op].id).last
	if last.verb != replaced {
		last.verb = erased
	}
	l.note(op, step, last)
}
