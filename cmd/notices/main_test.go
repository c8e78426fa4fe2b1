package main

import (
	"strings"
	"testing"
)

func TestEveryComponentHasItsLicence(t *testing.T) {
	var notices strings.Builder
	if err := write(&notices, ""); err != nil {
		t.Fatal(err)
	}
	const mit, bsd = "Permission is hereby granted", "Redistribution and use in source and binary forms"
	for name, terms := range map[string]string{
		"Go ==": bsd, "modernc.org/sqlite v": bsd, "github.com/jackc/pgx/v5 v": mit, "github.com/jackc/puddle/v2 v": mit,
		"github.com/irscope/irscope ==": "-- LICENSE --", "@codemirror/view ": mit,
		"@viz-js/viz ": mit, "Expat": mit, "Graphviz": "Eclipse Public License - v 2.0",
	} {
		_, after, _ := strings.Cut("\n"+notices.String(), "\n== "+name)
		if section, _, _ := strings.Cut(after, "\n== "); !strings.Contains(section, terms) {
			t.Errorf("the notice of %q lacks %q:\n%.300s", name, terms, section)
		}
	}
	if strings.Contains(notices.String(), "== github.com/chromedp") {
		t.Error("a module that only tests use is listed")
	}
}

func TestAModuleWithoutALicenceIsAnError(t *testing.T) {
	root := t.TempDir()
	if _, err := (component{root, map[string]bool{root: true}}).licences(); err == nil {
		t.Error("got no error")
	}
}
