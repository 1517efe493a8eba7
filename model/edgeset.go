package model

import (
	"math/bits"

	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/random"
)

type edge struct{ from, to uint32 }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// anyEnd has no branch, since none could be predicted.
func (e edge) anyEnd(r *random.Stream) uint32 { return e.from ^ (e.from^e.to)&-uint32(r.Uint64()&1) }

// An edgeSet maps edges other than loops to their places in a list. It is an
// open table of fixed size with linear probing, where a lookup costs one cache miss.
type edgeSet struct {
	cells    []edgeCell // the zero edge, a loop, marks an empty one
	directed bool
}

type edgeCell struct {
	edge
	place uint32
}

const edgeSetBytes = 36 // for each edge of capacity

func newEdgeSet(capacity int, directed bool) *edgeSet {
	return &edgeSet{cells: memory.Make[edgeCell](3*capacity + 8), directed: directed}
}

func (s *edgeSet) key(e edge) edge {
	if s.directed {
		return e
	}
	return edge{max(e.from, e.to), min(e.from, e.to)}
}

func (s *edgeSet) home(key edge) int {
	x := (uint64(key.from)<<32 | uint64(key.to)) * 0x9e3779b97f4a7c15
	home, _ := bits.Mul64((x^x>>32)*0xd1342543de82ef95, uint64(len(s.cells)))
	return int(home)
}

func (s *edgeSet) prefetch(key edge) { memory.Prefetch(&s.cells[s.home(key)]) }

func (s *edgeSet) next(i int) int {
	i++
	if i == len(s.cells) {
		return 0
	}
	return i
}

// cell returns where key is, or the empty cell where it would go.
func (s *edgeSet) cell(key edge) int {
	i := s.home(key)
	for s.cells[i].edge != key && s.cells[i].edge != (edge{}) {
		i = s.next(i)
	}
	return i
}

func (s *edgeSet) find(e edge) (place uint32, ok bool) {
	found := s.cells[s.cell(s.key(e))]
	return found.place, found.edge != edge{}
}

func (s *edgeSet) has(e edge) bool {
	_, ok := s.find(e)
	return ok
}

func (s *edgeSet) add(e edge, place uint32) {
	key := s.key(e)
	s.cells[s.cell(key)] = edgeCell{key, place}
}

// remove closes the gap by moving back the later cells that probing would then miss.
func (s *edgeSet) remove(e edge) {
	gap := s.cell(s.key(e))
	for i := s.next(gap); s.cells[i].edge != (edge{}); i = s.next(i) {
		// Cyclically, the home of cell i lies outside (gap, i].
		if home := s.home(s.cells[i].edge); (home <= gap) != (home > i) != (i < gap) {
			s.cells[gap], gap = s.cells[i], i
		}
	}
	s.cells[gap] = edgeCell{}
}
