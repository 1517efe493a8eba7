package graphio

import (
	"context"
	"math"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/radix"
	"github.com/accrete/accrete/internal/source"
)

// A Document is a network as a file holds it, ready for [Write]. Unlike a
// graph it may have loops, repeats and removals.
type Document struct {
	Nodes    int
	Directed bool
	Names    *graph.Labels // distinct and not empty; nil names nodes by index
	Links    graph.Batch   // a missing weight or time is NaN
	Clock    graph.Clock
	Births   []float64 // NaN if unknown; may be nil

	// Attributes are further values of the nodes, which GraphML, GEXF and GML hold.
	Attributes []Attribute

	ids    []string // if the file that was read had labels: each node's id
	labels []string // and its label, or ""
	unread []string
}

// An Attribute is a value for each node. It has either Text or Number.
type Attribute struct {
	Name   string
	Text   func(node int) string
	Number func(node int) float64 // NaN is left out
}

// DocumentOf returns the edges of a network, once each, with the weights that
// it uses and the time of each pair's first link.
func DocumentOf(net *graph.Network) *Document {
	g := net.Graph
	doc := &Document{Nodes: g.Nodes(), Directed: g.Directed(), Names: g.Labels()}
	links, out := &doc.Links, g.Out()
	links.From, links.To = make([]uint32, 0, g.Edges()), make([]uint32, 0, g.Edges())
	starts := make([]int, doc.Nodes+1)
	for u := range uint32(doc.Nodes) {
		for k, v := range out.Of(u) {
			if doc.Directed || u < v {
				links.From, links.To = append(links.From, u), append(links.To, v)
				if out.Weights != nil {
					links.Weight = append(links.Weight, out.WeightsOf(u)[k])
				}
			}
		}
		starts[u+1] = len(links.From)
	}
	if h := net.History; h != nil {
		doc.Clock = h.Clock()
		doc.Births = h.Births()
		links.Time = slices.Repeat([]float64{math.NaN()}, len(links.From))
		for _, e := range h.FirstLinks() {
			if k, standing := slices.BinarySearch(links.To[starts[e.From]:starts[e.From+1]], e.To); standing {
				links.Time[starts[e.From]+k] = e.Time
			}
		}
	}
	return doc
}

// ReadDocument reads a file as [ReadFile] does, and returns beside the network
// all that another file needs to give the same one: weights even if unused,
// every event of a history, isolated nodes, ids and labels. Loops, and repeats
// that have neither time nor weight, are kept only if multi is set.
func ReadDocument(ctx context.Context, path string, opt Options, multi bool) (*Document, *graph.Network, error) {
	stream, err := source.Open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	opt.keepWeights = true
	d, err := readDraft(ctx, stream, opt)
	if err != nil {
		return nil, nil, err
	}
	var rows graph.Batch
	weighted := d.weights != nil && opt.Weights != graph.Count
	keepRows := multi || d.timed || d.Births != nil || weighted && !opt.usesWeights()
	if keepRows {
		rows = flatten(d.Batches(), func(b *graph.Batch, i int) bool { return multi || b.From[i] != b.To[i] })
	}
	net, err := d.build(ctx)
	if err != nil {
		return nil, nil, err
	}
	var doc *Document
	if g := net.Graph; !keepRows || !multi && net.History == nil && net.FileWeights == nil {
		doc = DocumentOf(net)
	} else {
		doc = &Document{Nodes: g.Nodes(), Directed: g.Directed(), Names: g.Labels(), Links: rows, Clock: d.Clock, Births: d.Births}
		if !weighted {
			doc.Links.Weight = nil
		}
	}
	doc.unread = d.unread
	if d.labels != nil {
		for _, u := range d.survivors() {
			doc.ids, doc.labels = append(doc.ids, d.ids.At(u)), append(doc.labels, d.labels[u])
		}
	}
	return doc, net, nil
}

// flatten copies the records that keep admits into one batch.
func flatten(batches []graph.Batch, keep func(*graph.Batch, int) bool) graph.Batch {
	var all graph.Batch
	size, weighted, timed, removals := 0, false, false, hasRemovals(batches)
	for _, b := range batches {
		size += len(b.From)
		weighted = weighted || b.Weight != nil
		timed = timed || b.Time != nil
	}
	all.From, all.To = make([]uint32, 0, size), make([]uint32, 0, size)
	for k := range batches {
		b := &batches[k]
		for i := range b.From {
			if !keep(b, i) {
				continue
			}
			all.From, all.To = append(all.From, b.From[i]), append(all.To, b.To[i])
			if weighted {
				all.Weight = append(all.Weight, valueAt(b.Weight, i, 1))
			}
			if timed {
				all.Time = append(all.Time, valueAt(b.Time, i, math.NaN()))
			}
			if removals {
				all.Removed = append(all.Removed, valueAt(b.Removed, i, false))
			}
		}
	}
	return all
}

// standing returns doc without its removals and the links that they cancel.
func (doc *Document) standing() *Document {
	b := graph.Builder{Directed: doc.Directed}
	b.Add(doc.Links)
	b.ApplyRemovals()
	rest := *doc
	rest.Links = flatten(b.Batches(), func(*graph.Batch, int) bool { return true })
	return &rest
}

// linked returns, for each node, whether a link leaves it and whether one arrives.
func (doc *Document) linked() (leaves, arrives []bool) {
	leaves, arrives = make([]bool, doc.Nodes), make([]bool, doc.Nodes)
	for i, from := range doc.Links.From {
		leaves[from], arrives[doc.Links.To[i]] = true, true
	}
	return leaves, arrives
}

func (doc *Document) isolated() (nodes []uint32) {
	leaves, arrives := doc.linked()
	for u := range leaves {
		if !leaves[u] && !arrives[u] {
			nodes = append(nodes, uint32(u))
		}
	}
	return nodes
}

func (doc *Document) hasRepeats() bool {
	pairs := make([]uint64, len(doc.Links.From))
	for i, from := range doc.Links.From {
		to := doc.Links.To[i]
		if !doc.Directed && from > to {
			from, to = to, from
		}
		pairs[i] = uint64(from)<<32 | uint64(to)
	}
	radix.Sort(pairs, func(pair uint64) uint64 { return pair })
	return len(slices.Compact(pairs)) < len(doc.Links.From)
}

// id and label are for formats that have room for both.
func (doc *Document) id(u uint32) string {
	if doc.ids != nil {
		return doc.ids[u]
	}
	return doc.Names.At(u)
}

func (doc *Document) label(u uint32) string {
	if doc.labels != nil {
		return doc.labels[u]
	}
	return ""
}

func (doc *Document) birth(u int) float64  { return valueAt(doc.Births, u, math.NaN()) }
func (doc *Document) weight(i int) float64 { return valueAt(doc.Links.Weight, i, math.NaN()) }
func (doc *Document) time(i int) float64   { return valueAt(doc.Links.Time, i, math.NaN()) }
