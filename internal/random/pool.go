package random

import (
	"math"

	"github.com/accrete/accrete/internal/memory"
)

// A Pool hands out items in proportion to their weights, in a time that does not
// depend on their number. Items are grouped by weight, four groups to a
// doubling. A try picks a group as if each item had the group's greatest weight,
// then a uniform item, and keeps it by its true share of that weight (Matias,
// Vitter and Ni 2003), so nine tries in ten succeed. The zero value is empty.
type Pool[T any] struct {
	groups []group[T]
	first  int // the key of groups[0]
	bounds SumTree
}

type group[T any] struct {
	entries []entry[T]
	top     float64 // above every weight in the group
	next    early
}

type entry[T any] struct {
	item  T
	share uint32 // its weight over top, in units of 2^-32
}

// A weight's key is its exponent and the first two bits of its fraction.
const keyShift = 50

// The range of weights in a [Pool].
const (
	LeastWeight = 1e-290
	MostWeight  = 1e290
)

// Add puts in an item with a weight from [LeastWeight] to [MostWeight].
func (p *Pool[T]) Add(item T, weight float64) {
	key := int(math.Float64bits(weight) >> keyShift)
	if uint(key-p.first) >= uint(len(p.groups)) {
		p.cover(key)
	}
	g := &p.groups[key-p.first]
	if n := len(g.entries); n == cap(g.entries) { // doubling copies less than append would
		g.entries = append(memory.Make[entry[T]](2*n + 4)[:0], g.entries...)
	}
	g.entries = append(g.entries, entry[T]{item, uint32(int64(weight / g.top * math.MaxUint32))})
	p.bounds.Set(key-p.first, g.top*float64(len(g.entries)))
}

// cover adds groups up or down to key, and a few beyond.
func (p *Pool[T]) cover(key int) {
	const spare = 4
	first, end := key-spare, key+spare
	if len(p.groups) > 0 {
		first, end = min(first, p.first), max(end, p.first+len(p.groups))
	}
	groups, bounds := make([]group[T], end-first), make([]float64, end-first)
	if len(p.groups) > 0 {
		copy(groups[p.first-first:], p.groups)
	}
	for i := range groups {
		groups[i].top = math.Float64frombits(uint64(first+i+1) << keyShift)
		bounds[i] = groups[i].top * float64(len(groups[i].entries))
	}
	p.groups, p.first = groups, first
	p.bounds.Reset(bounds)
}

// Bound is at least the total weight, and 0 only if the pool is empty.
func (p *Pool[T]) Bound() float64 { return p.bounds.Total() }

// Try removes and returns each item with a chance of its weight over
// [Pool.Bound], and otherwise fails. The pool must not be empty.
func (p *Pool[T]) Try(r *Stream) (item T, ok bool) {
	at := p.bounds.Pick(r)
	g := &p.groups[at]
	i, last := g.next.use(r, len(g.entries)), len(g.entries)-1
	g.next = drawEarly(r, g.entries)
	picked := g.entries[i]
	if uint32(r.Uint64()) > picked.share {
		return item, false
	}
	g.entries[i], g.entries = g.entries[last], g.entries[:last]
	p.bounds.Set(at, g.top*float64(last))
	return picked.item, true
}
