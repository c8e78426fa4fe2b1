package visual

import "github.com/irscope/irscope/ir"

// A ledger numbers the ops of a compilation, and keeps what happened to each.
type ledger struct {
	numbers map[ir.OpID]Op
	ops     []opRecord // by number; the first is unused
	alive   []Op       // in the last step
	atPlace map[[2]uint32]Op
	// reports holds what the listener heard during the present step.
	reports map[ir.OpID]report
}

type opRecord struct {
	id           ir.OpID
	name         string
	line, column uint32
	origin       Op // the op that it was made from
	lastSeen     int
	events       []opEvent
}

type opEvent struct {
	step     int
	verb, by string
}

// A report is the first making of an op in one step, and the last other thing done to it.
type report struct {
	origin   ir.OpID
	madeBy   string
	verb, by string
}

func newLedger() *ledger {
	return &ledger{
		numbers: map[ir.OpID]Op{}, ops: make([]opRecord, 1),
		atPlace: map[[2]uint32]Op{}, reports: map[ir.OpID]report{},
	}
}

// hear notes a change to the IR, and the rewrite that made it.
func (l *ledger) hear(event ir.Event, by string) {
	if event.Op == nil {
		return
	}
	id := event.Op.ID()
	r := l.reports[id]
	switch event.Kind {
	case ir.OpInserted:
		r.origin, r.madeBy = event.Op.Origin().Op, by
	case ir.OpMoved:
		r.verb, r.by = "moved", by
	case ir.OpChanged, ir.OperandChanged:
		r.verb, r.by = "changed", by
	case ir.OpReplacing:
		r.verb, r.by = "replaced", by
	case ir.OpErasing:
		if r.verb != "replaced" {
			r.verb, r.by = "erased", by
		}
	default:
		return
	}
	l.reports[id] = r
}

// enter records the ops of a step, and fills in its figures.
func (l *ledger) enter(module *ir.Op, step *Step) {
	census, previous := Census{}, l.alive
	l.alive = make([]Op, 0, len(previous))
	for op := range module.Walk() {
		if op.IsImplied() {
			continue
		}
		number, known := l.numbers[op.ID()]
		if r := l.reports[op.ID()]; !known {
			number = l.add(op, step.Index)
			step.Added++
		} else if r.verb == "moved" || r.verb == "changed" {
			l.note(number, opEvent{step.Index, r.verb, r.by})
		}
		l.ops[number].lastSeen = step.Index
		l.alive = append(l.alive, number)
		census.Add(op.Name())
	}
	for _, number := range previous {
		if record := &l.ops[number]; record.lastSeen != step.Index {
			r := l.reports[record.id]
			if r.verb != "replaced" {
				r.verb = "erased"
			}
			l.note(number, opEvent{step.Index, r.verb, r.by})
			step.Removed++
		}
	}
	step.Size, step.Dialects = len(l.alive)-1, census.Sorted()
	for _, op := range step.lit[:min(len(step.lit), maxEvents)] {
		step.Handles = append(step.Handles, l.numbers[op.ID()])
	}
	step.lit = nil
	clear(l.reports)
}

func (l *ledger) add(op *ir.Op, step int) Op {
	number, place := Op(len(l.ops)), [2]uint32{op.Loc.Line, op.Loc.Col}
	record := opRecord{id: op.ID(), name: op.Name(), line: op.Loc.Line, column: op.Loc.Col}
	if step == 0 {
		record.events = []opEvent{{verb: "parsed"}}
	} else {
		record.origin = l.originOf(op, place)
		record.events = []opEvent{{step, "made", l.reports[op.ID()].madeBy}}
	}
	l.numbers[op.ID()] = number
	l.ops = append(l.ops, record)
	if _, taken := l.atPlace[place]; step == 0 && !taken && op.Loc.Line > 0 {
		l.atPlace[place] = number
	}
	return number
}

// originOf looks past the ops that came and went within the step. An op that
// does not say where it came from is taken to come from its place in the source.
func (l *ledger) originOf(op *ir.Op, place [2]uint32) Op {
	for id := op.Origin().Op; id != 0; id = l.reports[id].origin {
		if number, ok := l.numbers[id]; ok {
			return number
		}
	}
	return l.atPlace[place]
}

func (l *ledger) note(op Op, event opEvent) { l.ops[op].events = append(l.ops[op].events, event) }
