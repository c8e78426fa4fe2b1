package intern

import (
	"runtime"
	"testing"
)

type pair struct{ a, b string }

func get(table *Table[pair], a, b string) *pair {
	return table.Get(NewKey().Text(a).Text(b), func() *pair { return &pair{a, b} })
}

func TestEqualValuesAreIdentical(t *testing.T) {
	var table Table[pair]
	first := get(&table, "ab", "c")
	if get(&table, "ab", "c") != first {
		t.Error("equal values were not shared")
	}
	if get(&table, "a", "bc") == first {
		t.Error("fields ran together in the key")
	}
}

func TestUnusedValuesAreDropped(t *testing.T) {
	var table Table[pair]
	kept := get(&table, "kept", "")
	for i := range 50_000 {
		get(&table, "garbage", string(rune(i)))
		if i%2000 == 0 {
			runtime.GC()
		}
	}
	if len(table.all) > 15_000 {
		t.Errorf("the table still holds %d entries", len(table.all))
	}
	if get(&table, "kept", "") != kept {
		t.Error("a live value lost its identity")
	}
}
