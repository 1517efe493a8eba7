// Package gonumgraph connects accrete's graphs with gonum's, so that the
// algorithms of either can run on the other's.
package gonumgraph

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/accrete/accrete/graph"
)

// View returns g as a gonum graph, without copying it. A node's ID is its number
// in g, and an edge weighs what it does in g, or 1. The result is also a
// [gonum.WeightedDirected] or a [gonum.WeightedUndirected], as g is.
func View(g *graph.Graph) gonum.Weighted {
	if g.Directed() {
		return directed{view{g}}
	}
	return undirected{view{g}}
}

type (
	view       struct{ g *graph.Graph }
	directed   struct{ view }
	undirected struct{ view }
)

func (v view) has(id int64) bool { return id >= 0 && id < int64(v.g.Nodes()) }

func (v view) Node(id int64) gonum.Node {
	if !v.has(id) {
		return nil
	}
	return simple.Node(id)
}

func (v view) Nodes() gonum.Nodes {
	return iterator.NewImplicitNodes(0, v.g.Nodes(), func(id int) gonum.Node { return simple.Node(id) })
}

func (v view) neighbours(a *graph.Adjacency, id int64) gonum.Nodes {
	if !v.has(id) || a.Degree(uint32(id)) == 0 {
		return gonum.Empty
	}
	list := a.Of(uint32(id))
	return iterator.NewImplicitNodes(0, len(list), func(i int) gonum.Node { return simple.Node(list[i]) })
}

func (v view) From(id int64) gonum.Nodes { return v.neighbours(v.g.Out(), id) }

// Weight is 0 from a node to itself, and infinite where there is no edge, as gonum's searches expect.
func (v view) Weight(from, to int64) (weight float64, ok bool) {
	if !v.has(from) || !v.has(to) {
		return math.Inf(1), false
	}
	switch i, found := slices.BinarySearch(v.g.Out().Of(uint32(from)), uint32(to)); {
	case from == to:
		return 0, true
	case !found:
		return math.Inf(1), false
	case v.g.Weighting() == graph.Unweighted:
		return 1, true
	default:
		return v.g.Out().WeightsOf(uint32(from))[i], true
	}
}

func (v view) WeightedEdge(from, to int64) gonum.WeightedEdge {
	weight, ok := v.Weight(from, to)
	if !ok || from == to {
		return nil
	}
	return simple.WeightedEdge{F: simple.Node(from), T: simple.Node(to), W: weight}
}

func (v view) Edge(from, to int64) gonum.Edge { return v.WeightedEdge(from, to) }
func (v view) HasEdgeBetween(x, y int64) bool { return v.Edge(x, y) != nil || v.Edge(y, x) != nil }

func (d directed) HasEdgeFromTo(from, to int64) bool { return d.Edge(from, to) != nil }
func (d directed) To(id int64) gonum.Nodes           { return d.neighbours(d.g.In(), id) }

func (u undirected) EdgeBetween(x, y int64) gonum.Edge                 { return u.Edge(x, y) }
func (u undirected) WeightedEdgeBetween(x, y int64) gonum.WeightedEdge { return u.WeightedEdge(x, y) }

// Copy returns the graph of g, which is directed if g is a [gonum.Directed]. Nodes
// are numbered in the order of their IDs, and labelled with them. Weights are read
// as weighting says, and are 1 unless g is a [gonum.Weighted]. Loops are dropped.
func Copy(ctx context.Context, g gonum.Graph, weighting graph.Weighting) (*graph.Graph, error) {
	nodes := gonum.NodesOf(g.Nodes())
	slices.SortFunc(nodes, func(a, b gonum.Node) int { return cmp.Compare(a.ID(), b.ID()) })
	names, number := make([]string, len(nodes)), make(map[int64]uint32, len(nodes))
	for u, node := range nodes {
		names[u], number[node.ID()] = strconv.FormatInt(node.ID(), 10), uint32(u)
	}
	b := graph.Builder{Weighting: weighting, Labels: graph.NewLabels(nil, names)}
	_, b.Directed = g.(gonum.Directed)
	var batch graph.Batch
	for _, node := range nodes {
		for targets := g.From(node.ID()); targets.Next(); {
			from, to, weight := node.ID(), targets.Node().ID(), 1.0
			if weighted, ok := g.(gonum.Weighted); ok {
				weight, _ = weighted.Weight(from, to)
			}
			if b.Directed || from < to {
				batch.From, batch.To, batch.Weight = append(batch.From, number[from]), append(batch.To, number[to]), append(batch.Weight, weight)
			}
		}
	}
	b.Add(batch)
	net, err := b.Build(ctx)
	if err != nil {
		return nil, err
	}
	return net.Graph, nil
}
