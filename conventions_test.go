package irscope_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These hold the conventions of docs/contributing.md that the linter has no rule for.

// eachNode visits the syntax of each Go file that is written by hand and is no test, and reports what complain returns.
func eachNode(t *testing.T, complain func(path string, node ast.Node) string) {
	files := token.NewFileSet()
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil || ast.IsGenerated(file) {
			return err
		}
		for node := range ast.Preorder(file) {
			if complaint := complain(filepath.ToSlash(path), node); complaint != "" {
				t.Errorf("%v: %s", files.Position(node.Pos()), complaint)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoConditionHidesAnAssignment(t *testing.T) {
	eachNode(t, func(_ string, node ast.Node) string {
		var head ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			head = node.Init
		case *ast.SwitchStmt:
			head = node.Init
		case *ast.TypeSwitchStmt:
			head = node.Init
		}
		if assignment, ok := head.(*ast.AssignStmt); head == nil || ok && assignment.Tok == token.DEFINE {
			return ""
		}
		return "give the statement in this condition a line of its own"
	})
}

// stringAccessors are the methods of an op that take the name of an operand or attribute.
var stringAccessors = []string{
	"Input", "Inputs", "SetInputs", "Attr", "HasAttr", "IntAttr", "IntsAttr", "StringAttr", "TypeAttr", "MapAttr", "ArrayAttr",
}

func TestOnlyADialectNamesItsOperandsByStrings(t *testing.T) {
	eachNode(t, func(path string, node ast.Node) string {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 || strings.HasPrefix(path, "ir/dialect/") || strings.HasPrefix(path, "ir/shapes/") {
			return ""
		}
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		name, isLiteral := call.Args[0].(*ast.BasicLit)
		if isMethod && isLiteral && name.Kind == token.STRING && slices.Contains(stringAccessors, method.Sel.Name) {
			return "read " + name.Value + " through the op's view, or name it by a constant"
		}
		return ""
	})
}
