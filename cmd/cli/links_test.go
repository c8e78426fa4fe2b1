package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMistypedStoreIsNotCreated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "typo.db")
	expectError(t, "", "no link store", "links", "export", "--store", path)
	expectError(t, "", "no link store", "links", "delete", "--store", path, strings.Repeat("A", 22))
	if _, err := os.Stat(path); err == nil {
		t.Error("the store was created")
	}
}
