package graphio

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/accrete/accrete/internal/markup"
	"github.com/accrete/accrete/internal/source"
)

func init() {
	recognise := func(head []byte) bool { return markup.Root(head) == "gexf" }
	register(format{name: "gexf", endings: []string{".gexf"}, recognise: recognise, read: readGEXF, write: writeGEXF})
}

// A gexfFile is a GEXF file being read. A node or an edge is dated by its
// earliest start, and an attribute that varies in time has its last value.
type gexfFile struct {
	xmlFile
	undirected bool   // by default
	class      string // of the attributes being declared
	graphs     int
	spells     int  // of the current item, so far
	ends       bool // some spell has an end
	varying    bool // some weight changes in time
	keywords   []byte
}

func readGEXF(_ context.Context, stream *source.Stream, opt Options) (*draft, error) {
	g := &gexfFile{xmlFile: newXMLFile(stream, opt)}
	g.weight.offer("weight")
	g.label.offer("label")
	if err := g.walk(stream, g.start, g.end); err != nil {
		return nil, err
	}
	if g.graphs != 1 {
		return nil, fmt.Errorf("%s: holds %d <graph> elements, want 1", g.name, g.graphs)
	}
	if g.ends {
		g.remark("Nodes and links count from their first start; the times at which they end are not used.")
	}
	if g.varying && opt.storesWeights() {
		g.remark("A weight that changes in time has its last value.")
	}
	return g.done()
}

func (g *gexfFile) start(e *markup.Element) (err error) {
	switch string(e.Name) {
	case "edge":
		return g.startEdge(e)
	case "node":
		err = g.startNode(e)
		g.current().label = append(g.current().label, e.Attr("label")...)
		return cmp.Or(err, g.startSpells(e))
	case "attvalue":
		g.setValue(e)
	case "spell", "slice":
		return g.noteSpell(e)
	case "attributes":
		g.class = string(e.Attr("class"))
	case "attribute":
		g.declare(string(e.Attr("id")), string(e.Attr("title")), g.class == "node", g.class == "edge")
	case "default":
		g.captureDefault(e)
	case "keywords":
		g.capture(e, &g.keywords)
	case "graph":
		g.startGraph(e)
	}
	return nil
}

func (g *gexfFile) startGraph(e *markup.Element) {
	g.graphs++
	g.undirected = !bytes.EqualFold(e.Attr("defaultedgetype"), []byte("directed"))
	g.declared = direction{directed: !g.undirected, reason: fileSaysSo}
	if format, ok := bytes.CutPrefix(g.keywords, []byte("time: ")); ok && g.ours {
		g.edgeTime.format = cmp.Or(g.opt.TimeFormat, string(format))
		g.nodeTime.format = g.edgeTime.format
	}
	if string(e.Attr("mode")) == "dynamic" { // the spells are the times, whatever the attributes are called
		g.edgeTime.offer("start")
		g.nodeTime.offer("start")
		g.edgeTime.fix()
		g.nodeTime.fix()
	}
}

func (g *gexfFile) startEdge(e *markup.Element) error {
	undirected := g.undirected
	if kind := e.Attr("type"); len(kind) > 0 {
		undirected = !bytes.EqualFold(kind, []byte("directed"))
	}
	if err := g.openEdge(e, undirected); err != nil {
		return err
	}
	if weight := e.Attr("weight"); weight != nil && g.weight.name == "weight" {
		g.current().weight = append(g.current().weight[:0], weight...)
	}
	return g.startSpells(e)
}

func (g *gexfFile) startSpells(e *markup.Element) error {
	g.spells = 0
	return g.noteSpell(e)
}

// noteSpell keeps the earliest start of the current item. A spell with only an
// end reaches back before any date.
func (g *gexfFile) noteSpell(e *markup.Element) error {
	if len(g.open) == 0 {
		return nil
	}
	item, field := g.current(), &g.nodeTime
	if item.isEdge {
		field = &g.edgeTime
	}
	start, ends := startOf(e), e.Attr("end") != nil || e.Attr("endopen") != nil
	if field.name != "" && field.name != "start" || field.isOff() || start == nil && !ends {
		return nil
	}
	g.ends = g.ends || ends
	g.spells++
	if g.spells > 1 && len(start) > 0 {
		earlier, err := field.parse(item.time)
		this, err2 := field.parse(start)
		if !(this < earlier) {
			return cmp.Or(err, err2)
		}
	}
	item.time = append(item.time[:0], start...)
	return nil
}

// startOf knows the spellings of GEXF 1.1 to 1.3. It is empty but not nil for minus infinity.
func startOf(e *markup.Element) []byte {
	for _, name := range [...]string{"start", "startopen", "timestamp", "timestamps", "intervals"} {
		if start := e.Attr(name); start != nil {
			return firstInSet(start)
		}
	}
	return nil
}

// firstInSet returns the first time of a set as Gephi writes it, such as
// <[2016-02-03, 2016-02-04]; [2016-02-05, Infinity]>. Any other text is returned whole.
func firstInSet(set []byte) []byte {
	if len(set) > 0 && (set[0] == '<' || set[0] == '[') {
		if set = bytes.TrimLeft(set, "<[( "); bytes.ContainsAny(set, ",])>") {
			set = set[:bytes.IndexAny(set, ",])>")]
		}
	}
	switch string(set) {
	case "empty", "-Infinity", "-INF", "-inf":
		return set[:0]
	}
	return set
}

func (g *gexfFile) setValue(e *markup.Element) {
	if len(g.open) == 0 {
		return
	}
	key := e.Attr("for")
	if key == nil { // GEXF 1.0
		key = e.Attr("id")
	}
	item := g.current()
	if value, _ := g.valueOf(item, key); value != nil {
		*value = append((*value)[:0], e.Attr("value")...)
		g.varying = g.varying || value == &item.weight && startOf(e) != nil
	}
}

func (g *gexfFile) end(name, text []byte) error {
	g.store(text)
	if string(name) == "node" || string(name) == "edge" {
		return g.closeItem()
	}
	return nil
}
