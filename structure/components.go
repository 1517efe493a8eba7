package structure

import (
	"context"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/memory"
)

// A Partition puts each node in one numbered part.
type Partition struct {
	Of    []uint32 // the part of each node
	Sizes []int    // the nodes in each part
}

// Largest returns the size of the largest part, or 0 if there is none.
func (p Partition) Largest() (size int) {
	for _, s := range p.Sizes {
		size = max(size, s)
	}
	return size
}

// pollMask spaces out the checks for cancellation in serial loops.
const pollMask = 1<<16 - 1

// Components returns the connected components of g with direction ignored,
// numbered by their lowest nodes. It uses union–find with path halving.
func Components(ctx context.Context, g *graph.Graph) (Partition, error) {
	parent := memory.Make[uint32](g.Nodes())
	find := func(u uint32) uint32 {
		for parent[u] != u {
			parent[u] = parent[parent[u]]
			u = parent[u]
		}
		return u
	}
	for u := range parent {
		parent[u] = uint32(u)
	}
	for u := range uint32(len(parent)) {
		if u&pollMask == 0 && ctx.Err() != nil {
			return Partition{}, ctx.Err()
		}
		root := find(u)
		for _, v := range g.Out().Of(u) {
			other := find(v)
			parent[max(root, other)], root = min(root, other), min(root, other)
		}
	}
	p := Partition{Of: parent}
	for u, above := range parent { // a parent is a lower node, so it is numbered already
		if above == uint32(u) {
			p.Of[u], p.Sizes = uint32(len(p.Sizes)), append(p.Sizes, 0)
		} else {
			p.Of[u] = p.Of[above]
		}
		p.Sizes[p.Of[u]]++
	}
	return p, nil
}

// StrongComponents returns the sets of nodes that can all reach one another,
// by Tarjan's algorithm with an explicit stack, in O(n+m).
func StrongComponents(ctx context.Context, g *graph.Graph) (Partition, error) {
	if !g.Directed() {
		return Components(ctx, g)
	}
	const finished = math.MaxUint32
	type frame struct{ node, next, index uint32 }
	var (
		out   = g.Out()
		p     = Partition{Of: memory.Make[uint32](g.Nodes())}
		low   = memory.Make[uint32](g.Nodes()) // 0 until visited
		path  []frame
		open  []uint32
		count uint32
	)
	visit := func(u uint32) {
		count++
		low[u], path, open = count, append(path, frame{u, out.Offsets[u], count}), append(open, u)
	}
	for root := range uint32(g.Nodes()) {
		if low[root] == 0 {
			visit(root)
		}
		for len(path) > 0 {
			f := &path[len(path)-1]
			u, end := f.node, out.Offsets[f.node+1]
			for ; f.next < end && low[out.Nodes[f.next]] != 0; f.next++ {
				low[u] = min(low[u], low[out.Nodes[f.next]])
			}
			if f.next < end {
				if visit(out.Nodes[f.next]); count&pollMask == 0 && ctx.Err() != nil {
					return Partition{}, ctx.Err()
				}
				continue
			}
			if path = path[:len(path)-1]; low[u] == f.index {
				size := 0
				for v := uint32(finished); v != u; size++ {
					v, open = open[len(open)-1], open[:len(open)-1]
					p.Of[v], low[v] = uint32(len(p.Sizes)), finished
				}
				p.Sizes = append(p.Sizes, size)
			}
		}
	}
	return p, nil
}
