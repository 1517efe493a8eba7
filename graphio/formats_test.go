package graphio

import (
	"strings"
	"testing"

	"github.com/accrete/accrete/graph"
)

var pajekFiles = []reading{
	{name: "arcs", text: "*Vertices 3\n1 \"a b\" 0.1 0.2 box\n2 c\n*Arcs\n1 2 2.5 c Blue\n2 1\n", opt: strengths, want: "a b>c:2.5 c>a b:1 3"},
	{name: "arcs both ways stay arcs", text: "*Vertices 2\n*Arcs\n1 2\n2 1\n", want: "1>2 2>1"},
	{name: "lists", text: "*vertices 3\n*edgeslist\n1 2 3\n2\n", want: "1-2 1-3"},
	{name: "mixed", text: "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3 4\n", opt: strengths, want: "1>2:1 2>3:4 3>2:4"},
	{name: "mixed, undirected", text: "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3 4\n", opt: Options{Undirected: true, Weights: graph.Strength}, want: "1-2:1 2-3:4"},
	{name: "symmetric matrix", text: "*Vertices 2\n*Matrix\n0 2\n2 0\n", opt: strengths, want: "1-2:2"},
	{name: "matrix symmetric but for weights", text: "*Vertices 2\n*Matrix\n0 2\n3 0.0\n", want: "1>2 2>1"},
	{name: "two-mode matrix", text: "*Vertices 3 1\n*Matrix\n0 1\n", want: "1-3 2", says: "1 node left and 2 right"},
	{name: "short matrix", text: "*Vertices 2\n*Matrix\n0 1\n1\n", fails: "cut short"},
	{name: "long matrix", text: "*Vertices 1\n*Matrix\n0 1\n", fails: "in:3: the matrix has more"},
	{name: "intervals", text: "*Vertices 2\n1 \"a\" [1-*]\n2 \"b\" [3,5-7]\n*Arcs\n1 2 1 [4-6]\n", want: "a>b | steps a>b@4 a@1 b@3"},
	{name: "intervals that end", text: "*Vertices 3\n*Arcs\n1 2 1 [1,4-*]\n2 3 1 [2-3]\n", want: "1>2 3 | steps 1>2!1 1>2@1 1>2@4 2>3!3 2>3@2"},
	{name: "an interval includes its end", text: "*Vertices 3\n*Arcs\n1 2 1 [1-2]\n2 3 1 [3]\n", opt: Options{Until: "3"}, want: "2>3 1 | steps 1>2!2 1>2@1 2>3@3"},
	{name: "a label called year", text: "*Vertices 2\n*Arcs\n1 2 1 l year c Red\n", want: "1>2"},
	{name: "relations by line", text: "*Vertices 2\n*Arcs\n1: 1 2\n2: 2 1\n", want: "1>2 2>1", says: "several relations"},
	{name: "references", text: "*Vertices 1\n1 \"&#268;R &#34;x&#34; A&B\"\n", want: `ČR "x" A&B`},
	{name: "shared labels", text: "*Vertices 3\n1 a\n2 a\n3 \"a (1)\"\n", want: "a (1) a (1) (1) a (2)", says: "not unique"},
	{name: "project", text: pajekProject, want: "1>2", says: `1 "one" and 2 "two"`},
	{name: "project's second", text: pajekProject, opt: Options{Network: "two"}, want: "2-3 1"},
	{name: "project's third", text: pajekProject, opt: Options{Network: "3"}, fails: `no network "3"`},
	{name: "partition alone", text: "*Partition p\n*Vertices 1\n1\n", fails: "holds no Pajek network"},
	{name: "vertex out of range", text: "*Vertices 2\n*Arcs\n0 1\n", fails: `in:3: "0" is not a node number from 1 to 2`},
	{name: "unknown section", text: "*Vertices 2\n*Events\n", fails: "in:2: cannot read the section"},
}

const pajekProject = "*Network one\n*Vertices 2\n*Arcs\n1 2\n*Partition p\n*Vertices 2\n1\n2\n*Network two\n*Vertices 3\n*Edges\n2 3\n"

var gmlFiles = []reading{
	{name: "one line", text: `graph[node[id 1 label"a"]node[id 2]edge[source 1 target 2 value 2]]`, opt: strengths, want: "2-a:2", says: `"value"`},
	{name: "direction last", text: "# note\ngraph [ edge [ target 1 source 2 ] directed 1 ]", want: "2>1"},
	{name: "nested keys are not the item's", text: `graph [ node [ id 1 graphics [ id 9 label "x" ] ] ]`, want: "1"},
	{name: "entities", text: `graph [ node [ id 1 label "&auml;&#228;&#x80;&quot; & &bogus;" ] ]`, want: "ää\u0080\" & &bogus;"},
	{name: "weight outranks value", text: `graph [ edge [ source 1 target 2 value 5 weight 2 ] ]`, opt: strengths, want: "1-2:2"},
	{name: "weight by name", text: `graph [ edge [ source 1 target 2 weight 2 km 7 ] ]`, opt: Options{Columns: "weight=km", Weights: graph.Length}, want: "1-2:7"},
	{name: "no such weight", text: `graph [ edge [ source 1 target 2 miles 7 ] ]`, opt: Options{Columns: "weight=km"}, fails: "the file has miles"},
	{name: "a value that is a word", text: `graph [ edge [ source 1 target 2 value "x" ] ]`, want: "1-2"},
	{name: "dated nodes", text: `graph [ directed 1 node [ id 1 year 1999 ] node [ id 2 year 2001 ] edge [ source 1 target 2 ] ]`, want: "1>2 | years 1>2@2001 1@1999 2@2001"},
	{name: "times turned off", text: `graph [ edge [ source 1 target 2 time "noon" ] ]`, opt: Options{Columns: "time=_"}, want: "1-2"},
	{name: "second graph", text: `graph [ node [ id 1 ] ] graph [ node [ id 2 ] ]`, opt: Options{Network: "2"}, want: "2"},
	{name: "no id", text: "graph [\nnode [ label \"a\" ] ]", fails: "in:2: the node has no id"},
	{name: "no target", text: `graph [ edge [ source 1 ] ]`, fails: "lacks its source or its target"},
	{name: "bare quote", text: `graph [ node [ id 1 label "a "b" c" ] ]`, fails: "in:1:"},
}

func graphml(body string) string { return `<?xml version="1.0"?><graphml>` + body + `</graphml>` }
func gexf(body string) string    { return `<gexf>` + body + `</gexf>` }

func dynamic(items string) string { return gexf(`<graph mode="dynamic">` + items + `</graph>`) }

const (
	leaver   = `<node id="a" start="1" end="5"/><node id="b" start="2"/><node id="c" start="3"/><edge source="a" target="b"/><edge source="b" target="c"/>`
	meetings = `<edge source="a" target="b" weight="3"><spells><spell start="1" end="2"/><spell start="6" end="7"/></spells></edge><edge source="b" target="c" start="4" end="5"/>`
)

var xmlFiles = []reading{
	{name: "default weight", text: graphml(`<key id="w" for="edge" attr.name="weight"><default>5</default></key><graph edgedefault="directed">
		<edge source="a" target="b"><data key="w"> 2 </data></edge><edge target='a' source='b'/></graph>`), opt: strengths, want: "a>b:2 b>a:5"},
	{name: "edge against the default", text: graphml(`<graph edgedefault="directed"><edge source="a" target="b" directed="false"/><edge source="b" target="c"/></graph>`), want: "a>b b>a b>c"},
	{name: "labels name serial ids", text: graphml(`<key id="d0" for="node" attr.name="name"/><graph><node id="n0"><data key="d0">a &amp; <![CDATA[<b>&amp;]]></data></node></graph>`), want: "a & <b>&amp;"},
	{name: "comments hide elements", text: graphml(`<graph><!-- <node id="x"/> --><node id="a>b"/></graph>`), want: "a>b"},
	{name: "data hides elements", text: graphml(`<graph><node id="a"><data key="k"><node id="x"/></data></node></graph>`), want: "a"},
	{name: "prefix", text: `<g:graphml xmlns:g="x"><g:graph><g:node id="a"/></g:graph></g:graphml>`, want: "a"},
	{name: "declared encoding", text: "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='\xe9'/></graph></graphml>", want: "é"},
	{name: "entities are not expanded", text: `<!DOCTYPE graphml [<!ENTITY e "boom">]><graphml><graph><node id="&e;"/></graph></graphml>`, want: "&e;"},
	{name: "two graphs", text: graphml(`<graph id="A"><node id="a"/></graph><graph id="B"><node id="b"/></graph>`), opt: Options{Network: "B"}, want: "b"},
	{name: "hyperedge", text: graphml(`<graph><hyperedge/></graph>`), fails: "hyperedge"},
	{name: "two documents", text: graphml(`<graph/>`) + `<graphml/>`, fails: "a second document"},
	{name: "GEXF weights", text: gexf(`<graph><edges><edge source="a" target="b" weight="2"/><edge source="b" target="c"/></edges></graph>`), opt: strengths, want: "a-b:2 b-c:1", says: "weight 1 to 1 link"},
	{name: "GEXF mutual", text: gexf(`<graph defaultedgetype="directed"><edge source="a" target="b" type="mutual"/><edge source="b" target="c"/></graph>`), want: "a>b b>a b>c"},
	{name: "GEXF spells", text: gexf(`<graph mode="dynamic" timeformat="date"><edge source="a" target="b"><spells><spell start="2009-03-05"/><spell start="2009-03-01" end="2009-03-02"/></spells></edge></graph>`),
		want: "a-b | calendar a-b!2009-03-02 a-b@2009-03-01 a-b@2009-03-05"},
	{name: "GEXF end", text: dynamic(`<edge source="a" target="b" start="1"/><edge source="b" target="c" start="2" endopen="3"/>`), want: "a-b c | steps a-b@1 b-c!3 b-c@2", says: "1 link that ended"},
	{name: "GEXF spells that overlap weigh once", text: dynamic(`<edge source="a" target="b" weight="2" intervals="&lt;[2, 5]; [1, 4]; [7, Infinity]&gt;"/>`), opt: Options{Until: "3", Weights: graph.Strength}, want: "a-b:2 | steps a-b@1"},
	{name: "GEXF links end with their node", text: dynamic(leaver), want: "b-c | steps a!5 a-b!5 a-b@2 b-c@3 a@1 b@2 c@3", says: "1 node that left"},
	{name: "GEXF before a node ends", text: dynamic(leaver), opt: Options{Until: "4"}, want: "a-b b-c | steps a-b@2 b-c@3 a@1 b@2 c@3"},
	{name: "GEXF with no times", text: dynamic(leaver), opt: Options{Columns: "time=_"}, want: "a-b b-c"},
	{name: "GEXF where every link ends", text: dynamic(meetings), opt: strengths, want: "a-b:3 b-c:1 | steps a-b@1 b-c@4", says: "all that ever existed"},
	{name: "GEXF meetings at one time", text: dynamic(meetings), opt: Options{Until: "4"}, want: "b-c a | steps a-b!2 a-b@1 b-c@4"},
	{name: "GEXF mutual link ends both ways", text: dynamic(`<edge source="b" target="c" type="directed" start="1"/><edge source="a" target="b" start="1" end="2"/>`), want: "b>c a | steps a>b!2 a>b@1 b>a!2 b>a@1 b>c@1"},
	{name: "GEXF 1.3 sets", text: gexf(`<graph mode="dynamic"><edge source="a" target="b" timestamps="&lt;[2004.0, 2005.0]&gt;"/></graph>`), want: "a-b | years a-b@2004"},
	{name: "GEXF edge exists with its ends", text: gexf(`<graph mode="dynamic" defaultedgetype="directed"><node id="a" start="1"/><node id="b" start="2"/><edge source="a" target="b"/></graph>`), want: "a>b | steps a>b@2 a@1 b@2"},
	{name: "GEXF date attribute", text: gexf(`<graph><attributes class="edge"><attribute id="0" title="date"/></attributes><edge source="a" target="b"><attvalues><attvalue for="0" value="2001-02-03"/></attvalues></edge></graph>`), want: "a-b | calendar a-b@2001-02-03"},
	{name: "GEXF hierarchy", text: gexf(`<graph><nodes><node id="1" label="a"><nodes><node id="2" label="b"/></nodes></node></nodes></graph>`), want: "a b"},
}

const banner = "%%MatrixMarket matrix "

var matrixMarketFiles = []reading{
	{name: "general", text: banner + "coordinate real general\n% note\n3 3 2\n1 2 .5\n2 1 .5\n", opt: strengths, want: "1>2:0.5 2>1:0.5 3"},
	{name: "rectangular", text: banner + "coordinate pattern general\n2 3 2\n1 1\n2 3\n", want: "1-3 2-5 4", says: "2 nodes left and 3 right"},
	{name: "skew", text: banner + "coordinate integer skew-symmetric\n2 2 1\n2 1 -4\n", opt: Options{Signed: "positive"}, want: "1>2"},
	{name: "array runs down the columns", text: banner + "array real general\n2 2\n0\n3\n0\n0\n", opt: strengths, want: "2>1:3"},
	{name: "rectangular array", text: banner + "array real general\n2 3\n0\n0\n0\n7\n0\n0\n", opt: strengths, want: "2-4:7 1 3 5"},
	{name: "symmetric array", text: banner + "array real symmetric\n3 3\n0\n1\n2\n0\n3\n0\n", opt: strengths, want: "1-2:1 1-3:2 2-3:3"},
	{name: "too few", text: banner + "coordinate pattern general\n2 2 2\n1 2\n", fails: "holds 1 of the 2 entries"},
	{name: "too many", text: banner + "coordinate pattern general\n2 2 1\n1 2\n2 1\n", fails: "in:4: there are more entries"},
	{name: "damaged banner", text: "%%MatrixMarket\u00a0matrix coordinate pattern general\n2 2 1\n1 2\n", fails: "in:1: want a banner"},
	{name: "complex", text: banner + "coordinate complex general\n", fails: "complex"},
}

var dlFiles = []reading{
	{name: "one line", text: "dl n=2 data: 0 1 0 0", want: "1>2"},
	{name: "labels", text: "DL N = 3\nLABELS:\na,\"b c\"\nd\nDATA:\n0 1 0\n1 0 0\n0 0 0\n", want: "a-b c d"},
	{name: "embedded", text: "dl n=2\nlabels embedded\ndata:\na b\na 0 1\nb 0 0\n", want: "a>b"},
	{name: "no diagonal", text: "dl n=3 diagonal = absent\ndata:\n0 1\n0 0\n0 2\n", opt: strengths, want: "1>3:1 3>2:2"},
	{name: "lower half", text: "dl n=3 format=lowerhalf diagonal=absent\ndata:\n1\n0 2\n", opt: strengths, want: "1-2:1 2-3:2"},
	{name: "upper half", text: "dl n=3 format=upperhalf\ndata:\n0 0 4\n0 0\n0\n", opt: strengths, want: "1-3:4 2"},
	{name: "two modes", text: "dl nr=1, nc=2\nrow labels:\na\ncol labels:\nx y\ndata:\n0 1\n", want: "a-y x"},
	{name: "edge list", text: "dl n=3 format=edgelist1\nlabels embedded:\ndata:\nb a 2\na c\n", opt: strengths, want: "a>c:1 b>a:2"},
	{name: "two-mode edge list", text: "dl nr=2 nc=2 format=edgelist2\ndata:\n1 1\n2 2\n", want: "1-3 2-4"},
	{name: "node list", text: "dl n=3 format=nodelist1\nlabels:\na b c\ndata:\n1 2 3\n2\n", want: "a>b a>c"},
	{name: "second matrix", text: "dl n=2 nm=2\nlevel labels:\nx y\ndata:\n0 1 0 0\n0 0 1 0\n", opt: Options{Network: "y"}, want: "2>1"},
	{name: "second list", text: "dl n=2 nm=2 format=el1\ndata:\n1 2\n!\n2 1\n", opt: Options{Network: "2"}, want: "2>1"},
	{name: "missing matrix", text: "dl n=2 nm=2\ndata:\n0 1 0 0\n", fails: "holds 1 of the 2 matrices"},
	{name: "too many labels", text: "dl n=1 format=el1 labels embedded\ndata:\na b\n", fails: `in:3: "b" is one label more`},
	{name: "unknown format", text: "dl n=2 format=blockmatrix\ndata:\n", fails: "blockmatrix"},
}

func TestPajek(t *testing.T)        { check(t, pajekFiles) }
func TestGML(t *testing.T)          { check(t, gmlFiles) }
func TestXML(t *testing.T)          { check(t, xmlFiles) }
func TestMatrixMarket(t *testing.T) { check(t, matrixMarketFiles) }
func TestDL(t *testing.T)           { check(t, dlFiles) }

func TestEveryTruncationIsAnError(t *testing.T) {
	for format, text := range map[string]string{
		"graphml": graphml(`<graph><node id="a"/><!-- x --><edge source="a" target="b"></edge></graph>`),
		"gexf":    gexf(`<graph><nodes><node id="a"/></nodes><edges><edge source="a" target="b"/></edges></graph>`),
		"gml":     `graph [ node [ id 1 label "a" ] edge [ source 1 target 2 ] ]`,
		"":        gzipped("a b\nb c\n"),
	} {
		for length := 3; length < len(text); length++ {
			if net, err := (reading{text: text[:length], opt: Options{Format: format}}).read(t.Context(), t); err == nil {
				t.Errorf("%q gives %s", text[:length], spell(net))
			}
		}
	}
}

// Pieces end inside tags, texts and characters of several bytes.
func TestLongFilesCrossPieces(t *testing.T) {
	const repeats = 9000
	for _, parts := range [][3]string{
		{`<graphml><key id="w" attr.name="weight"/><graph>`, `<edge source="é&amp;" target="東"><data key="w">10</data></edge><!-- <> -->` + "\n", `</graph></graphml>`},
		{"graph [", `edge [ source "é&amp;" target "東" weight 10 ] # a ] comment` + "\n", "]"},
		{"dl n=2 format=el1 labels embedded\ndata:\n", "é& 東 10" + strings.Repeat(" ", 50) + "\r\n", ""},
	} {
		check(t, []reading{{text: parts[0] + strings.Repeat(parts[1], repeats) + parts[2], opt: Options{Weights: graph.Strength, Undirected: true}, want: "é&-東:90000"}})
	}
}

func TestLimits(t *testing.T) {
	const long = 17 << 20
	check(t, []reading{
		{name: "Pajek count", text: "*Vertices 4000000000\n", fails: "over the limit"},
		{name: "Pajek count below 2^31", text: "*Vertices 2000000000\n*Arcs\n1 2\n", fails: "the limit is 50,000,000 nodes without an edge"},
		{name: "Matrix Market size", text: banner + "coordinate pattern general\n2000000000 1999999999 1\n1 1\n", fails: "the limit"},
		{name: "DL size", text: "dl n=2000000000 format=upperhalf\ndata:\n0\n", fails: "cut short"},
		{name: "our own count", text: "# accrete\n# nodes: 4000000000\n0 1\n", fails: "the limit"},
		{name: "GML nesting", text: "graph [" + strings.Repeat("a [ ", 2000), fails: "1,000 deep"},
		{name: "XML nesting", text: "<gexf>" + strings.Repeat("<a>", 2000), fails: "1,000 deep"},
		{name: "line", text: "a b\nb c\n" + strings.Repeat("x", long), fails: "in:3: the row is over the limit of 16 MB"},
		{name: "cells", text: "a,b\n" + strings.Repeat(",", 2<<20), opt: Options{Format: "csv"}, fails: "in:2: the row has more than a million cells"},
		{name: "quoted text", text: "graph [\nlabel \"" + strings.Repeat("x", long), fails: "over the limit of 16 MB"},
	})
}

func TestDamagedXMLLosesNoEdgeUnseen(t *testing.T) {
	var readings []reading
	for format, frame := range map[string][2]string{
		"GraphML": {"<graphml><graph>\n", "</graph></graphml>"},
		"GEXF":    {"<gexf><graph><edges>\n", "</edges></graph></gexf>"},
	} {
		for damage, edge := range map[string]string{
			"a lost quote":   `<edge source="a" target="b/>`,
			"a cut-off tag":  `<edge source="a" target="b"`,
			"a lost bracket": `edge source="a" target="b"/>`,
		} {
			text := frame[0] + edge + "\n" + `<edge source="b" target="c"/>` + frame[1]
			readings = append(readings, reading{name: format + " with " + damage, text: text, fails: "the XML is damaged"})
		}
	}
	check(t, readings)
}
