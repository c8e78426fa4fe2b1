// Package dot writes IR as graphs in Graphviz's language.
package dot

import (
	"fmt"
	"strings"
	"unicode"
)

// A Graph is a directed graph, written as its parts are added.
type Graph struct {
	// KeepsOrder has an edge to an earlier node point upwards, so that a loop does not pull its start below its end.
	KeepsOrder bool

	text          strings.Builder
	nodes         int
	hasEdgeLabels bool
}

// A Node is a node of a graph. Nodes are numbered from 1.
type Node int

// A Look is the appearance of a node or a cluster.
type Look struct {
	// Lines are the label. They may hold any text.
	Lines []string
	// Class is the part's class in SVG.
	Class string
	// Fill is a colour, or "" for white.
	Fill string
}

// Grey is the fill of nodes that are values, and not ops.
const Grey = "#f2f3f6"

// New returns an empty graph.
func New() *Graph {
	g := &Graph{}
	// Graphviz knows Courier's widths without the font, and they fit most fixed-width fonts.
	g.text.WriteString(`digraph {
graph [fontname=Courier fontsize=11 labeljust=l nodesep=0.25 ranksep=0.32 style=rounded color="#b9c0cc"]
graph [pack=12 packmode=array_li1]
node [fontname=Courier fontsize=11 shape=box style="rounded,filled" fillcolor=white color="#8892a4"]
node [height=0.3 width=0.4 margin="0.12,0.05"]
edge [fontname=Courier fontsize=10 arrowsize=0.6 color="#555e70"]
`)
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.nodes }

// Node adds a node.
func (g *Graph) Node(look Look) Node {
	g.nodes++
	fmt.Fprintf(&g.text, "n%d [%s]\n", g.nodes, look.attributes())
	return Node(g.nodes)
}

// Cluster draws a frame round the nodes that add adds.
func (g *Graph) Cluster(look Look, add func()) {
	fmt.Fprintf(&g.text, "subgraph cluster%d {\ngraph [%s]\n", g.text.Len(), look.attributes())
	add()
	g.text.WriteString("}\n")
}

// Edge adds an edge, with a label unless that is "". Edges go after all clusters,
// as Graphviz would take both ends into a cluster that mentions them.
func (g *Graph) Edge(from, to Node, label string) { g.edge(from, to, label, "style=solid") }

// LongEdge adds an edge that spans two rows, so that it starts above a cluster and not beside it.
func (g *Graph) LongEdge(from, to Node) { g.edge(from, to, "", "minlen=2") }

// DashedEdge adds an edge of a lesser kind.
func (g *Graph) DashedEdge(from, to Node, label string) { g.edge(from, to, label, "style=dashed") }

func (g *Graph) edge(from, to Node, label, attributes string) {
	if to < from && g.KeepsOrder {
		from, to, attributes = to, from, attributes+" dir=back"
	}
	fmt.Fprintf(&g.text, "n%d -> n%d [%s", from, to, attributes)
	if label != "" {
		g.hasEdgeLabels = true
		fmt.Fprintf(&g.text, ` label=" %s"`, escape(label))
	}
	g.text.WriteString("]\n")
}

// String returns the graph's text.
func (g *Graph) String() string {
	if g.hasEdgeLabels {
		// Graphviz drops the labels of edges when it packs the parts of a graph.
		return g.text.String() + "graph [pack=false packmode=\"\"]\n}\n"
	}
	return g.text.String() + "}\n"
}

func (l Look) attributes() string {
	var label strings.Builder
	for _, line := range l.Lines {
		label.WriteString(escape(line) + `\l`)
	}
	attributes := fmt.Sprintf(`label="%s" class="%s"`, &label, escape(l.Class))
	if l.Fill != "" {
		attributes += fmt.Sprintf(` fillcolor="%s"`, escape(l.Fill))
	}
	return attributes
}

// escape makes text mean itself between quotes, where Graphviz expands backslashes and entities.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			escaped.WriteString(`\` + string(r))
		case r == '&':
			escaped.WriteString("&amp;")
		case !unicode.IsPrint(r):
			escaped.WriteRune(unicode.ReplacementChar)
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Shorten cuts text to at most limit characters, and an ellipsis.
func Shorten(text string, limit int) string {
	count := 0
	for i := range text {
		count++
		if count > limit {
			return text[:i] + "…"
		}
	}
	return text
}
