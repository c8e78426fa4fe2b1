package ir

// EventKind says what changed.
type EventKind uint8

// The kinds of change, with the fields of [Event] that they set. Each is
// announced after it happens, unless it says otherwise.
const (
	OpInserted     EventKind = iota // Op, with whatever its regions hold
	OpMoved                         // Op; From is where it was
	OpChanging                      // Op, before it changes in place
	OpChanged                       // Op
	OperandChanged                  // Op; operand Index was Old
	OpReplacing                     // Op, before its results' uses go to With
	ArgReplacing                    // Old, an argument of Block, before its uses go to With
	OpErasing                       // Op, before it goes; nested ops have gone
	BlockInserted                   // Block
	BlockMoved                      // Block; it was in FromRegion before FromBlock
	BlockChanging                   // Block, before its arguments change
	BlockErasing                    // Block, before it goes; its ops have gone
)

func (k EventKind) String() string {
	return [...]string{
		"inserted", "moved", "changing", "changed", "operand changed", "replaced", "argument replaced", "erased",
		"block inserted", "block moved", "block changed", "block erased",
	}[k]
}

// An Event is one change to the IR.
type Event struct {
	Kind       EventKind
	Op         *Op
	Block      *Block
	From       Point
	FromRegion *Region
	FromBlock  *Block
	Index      int
	Old        *Value
	With       []*Value
}

// A Listener hears of changes. Worklists, rollback, tracing and lineage are listeners.
type Listener interface{ Notify(Event) }

// ListenerFunc makes a function a [Listener].
type ListenerFunc func(Event)

// Notify calls f.
func (f ListenerFunc) Notify(event Event) { f(event) }
