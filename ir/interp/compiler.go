package interp

// A Compiler resolves what it can of an op, once, and returns what runs it. An op whose speed matters is written as
// one, and finds its registers and layouts ahead. For the others there are [Giving] and [Doing].
type Compiler func(m *Machine, n *Node) Action

// An Action runs one op: it reads the registers of the operands, and sets those of the results.
type Action = func(f *Frame)

// Doing returns the compiler for an op that resolves nothing ahead. Its results are what it passes to [Exec.Give].
func Doing(run func(x Exec)) Compiler {
	return func(_ *Machine, n *Node) Action {
		return func(f *Frame) { run(Exec{f, n}) }
	}
}

// Giving is like [Doing], for an op with one result.
func Giving(result func(x Exec) Value) Compiler {
	return func(_ *Machine, n *Node) Action {
		out := n.Out[0]
		return func(f *Frame) { f.Values[out] = result(Exec{f, n}) }
	}
}

// Once is like [Giving], for an op whose result is the same each time.
func Once(result func(x Exec) Value) Compiler {
	return func(_ *Machine, n *Node) Action {
		out := n.Out[0]
		return func(f *Frame) {
			value := result(Exec{f, n})
			n.run = func(f *Frame) { f.Values[out] = value }
			n.run(f)
		}
	}
}

// Nothing compiles an op that has no effect on what a program computes, such as a hint.
func Nothing(*Machine, *Node) Action { return func(*Frame) {} }

// PassOn compiles an op whose results are its first operands.
func PassOn(_ *Machine, n *Node) Action {
	return func(f *Frame) { f.Assign(n.Out, n.In[:len(n.Out)]) }
}

// Unsupported returns the compiler for an op that stops a run which reaches it, with [ErrUnsupported].
func Unsupported(format string, args ...any) Compiler {
	return Doing(func(x Exec) { x.Stop(ErrUnsupported, format, args...) })
}

// Requiring adds a test that comes before the op, and fails if the op is undefined for its operands.
func (c Compiler) Requiring(test func(x Exec)) Compiler {
	return func(m *Machine, n *Node) Action { return guarded(n, test, c(m, n)) }
}

// Assuming is like Requiring, for what only passes take for granted: the test is made in a strict run alone.
//
// A program that breaks such an assumption still has one obvious meaning, which an ordinary run gives it, and passes
// rely on that: deallocation makes clones that are written, and flattening loads past the end of a row. But another
// pass may change that meaning, so a comparison that starts from such a program proves nothing.
func (c Compiler) Assuming(test func(x Exec)) Compiler {
	return func(m *Machine, n *Node) Action {
		if !m.options.Strict {
			return c(m, n)
		}
		return guarded(n, test, c(m, n))
	}
}

// Watching adds what a strict run does after the op, for an assumption about what comes later: see [Machine.Watch].
func (c Compiler) Watching(watch func(x Exec)) Compiler {
	return func(m *Machine, n *Node) Action {
		if !m.options.Strict {
			return c(m, n)
		}
		return followed(n, c(m, n), watch)
	}
}

// SpreadingPoison makes all results poison, without running the op, if any part of an operand is. An op that passes
// may move to where it did not run before needs this, since it must not fail on poison there.
func (c Compiler) SpreadingPoison() Compiler {
	return func(m *Machine, n *Node) Action {
		run := c(m, n)
		return func(f *Frame) {
			for _, register := range n.In {
				if cause := f.Values[register].FirstPoison(); cause != nil {
					Exec{f, n}.givePoison(cause)
					return
				}
			}
			run(f)
		}
	}
}

func (x Exec) givePoison(cause *Cause) {
	for i, result := range x.Results() {
		x.Values[x.Out[i]] = x.poisonFrom(result.Type(), cause)
	}
}

// guarded returns what runs an op after a test, which may be nil.
func guarded(n *Node, test func(x Exec), run Action) Action {
	if test == nil {
		return run
	}
	return func(f *Frame) {
		test(Exec{f, n})
		run(f)
	}
}

// followed returns what runs an op and then a test.
func followed(n *Node, run Action, test func(x Exec)) Action {
	return func(f *Frame) {
		run(f)
		test(Exec{f, n})
	}
}
