package cli

import (
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/irscope/irscope/server/links"
)

func runLinks(inv *invocation) error {
	settings := declareStore(inv.flags)
	// An id may start with a dash, so those are set aside before the flags are read.
	var ids []string
	inv.args = slices.DeleteFunc(slices.Clone(inv.args), func(arg string) bool {
		isID := links.IsID(arg) && arg[0] == '-'
		if isID {
			ids = append(ids, arg)
		}
		return isID
	})
	args, err := inv.parseWithEnvironment()
	if err != nil {
		return err
	}
	store, err := settings.open()
	if err != nil {
		return err
	}
	defer store.Close()
	args = append(args, ids...)
	switch {
	case slices.Equal(args, []string{"export"}):
		if err := store.CheckExists(); err != nil {
			return err
		}
		return store.Export(inv.ctx, inv.stdout)
	case slices.Equal(args, []string{"import"}):
		count, err := store.Import(inv.ctx, inv.stdin)
		fmt.Fprintf(inv.stderr, "imported %d links\n", count)
		return err
	case len(args) > 1 && args[0] == "delete":
		if err := store.CheckExists(); err != nil {
			return err
		}
		for _, id := range args[1:] {
			if failure := store.Delete(inv.ctx, id); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", id, failure))
			}
		}
		return err
	}
	return errors.New("expected export, import, or delete with the ids of links")
}

// storeFlags say where links are kept.
type storeFlags struct {
	location string
	quota    int64
}

func declareStore(f *flag.FlagSet) *storeFlags {
	store := &storeFlags{quota: 10 << 30}
	f.StringVar(&store.location, "store", "", "Keep links in this SQLite `file`, or at a postgres:// URL.")
	declareSize(f, &store.quota, "max-stored", "Limit all stored links to this `size`.")
	return store
}

func (s *storeFlags) open() (store *links.Store, err error) {
	if s.location == "" {
		s.location, err = links.DefaultPath()
		if err != nil {
			return nil, err
		}
	}
	return links.Open(s.location, s.quota)
}
