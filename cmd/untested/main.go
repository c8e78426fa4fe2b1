// Command untested lists the errors that a user can meet and no test does. `make untested` runs it:
//
//	go run ./cmd/untested PROFILE FOLDER...
//
// It finds the places under each folder that word an error (sites.go), and looks each up in a coverage profile
// (profile.go). It prints those that never ran and a count for each folder, and fails if there are any beyond those
// that exempt.go gives a reason for. Run it from the root of the module.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: untested PROFILE FOLDER...")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(profileFile string, folders []string) error {
	text, err := os.ReadFile(profileFile)
	if err != nil {
		return err
	}
	ran, err := parseProfile(string(text))
	if err != nil {
		return err
	}
	sites, err := findSites(os.DirFS("."), folders)
	if err != nil {
		return err
	}
	if !report(os.Stdout, sites, ran) {
		return errors.New("give each untested error a test, or delete it if nothing can reach it")
	}
	return nil
}

type tally struct{ sites, reached, exempt int }

// report prints the sites that did not run and the counts, and says whether all of those sites are exempt.
func report(out io.Writer, sites []site, ran profile) (ok bool) {
	byFolder := map[string]tally{}
	for _, s := range sites {
		count := byFolder[folderOf(s.file)]
		count.sites++
		switch why := exemption(s); {
		case ran.reaches(s):
			count.reached++
		case why != "":
			count.exempt++
			fmt.Fprintf(out, "%s:%d: exempt, since %s: %s\n", s.file, s.at.line, why, s.message)
		default:
			fmt.Fprintf(out, "%s:%d: untested: %s\n", s.file, s.at.line, s.message)
		}
		byFolder[folderOf(s.file)] = count
	}
	var total tally
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nfolder\terrors\ttested\texempt")
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		count := byFolder[folder]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", folder, count.sites, count.reached, count.exempt)
		total = tally{total.sites + count.sites, total.reached + count.reached, total.exempt + count.exempt}
	}
	fmt.Fprintf(table, "all\t%d\t%d\t%d\n", total.sites, total.reached, total.exempt)
	_ = table.Flush() // the exit status does not depend on it
	return total.sites == total.reached+total.exempt
}

// folderOf returns a file's folder, cut to two levels so that the table stays short.
func folderOf(file string) string {
	levels := strings.Split(path.Dir(file), "/")
	return path.Join(levels[:min(len(levels), 2)]...)
}
