package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A layout is a connected graph that keeps the distance between every pair of
// nodes while edges come and go. An edge matters only to pairs with one node on
// each of its sides, those that reach its far end through its near one, so only
// those are looked at. Changes since the last commit can be undone.
type layout struct {
	n        int
	length   []float64 // n×n: what each pair's edge would measure, above 0
	distance []float64 // n×n
	sum      float64   // of the distances over distinct pairs
	edges    []edge
	place    []int32 // n×n: 1 + the pair's index in edges, or 0
	adjacent [][]uint32

	changes      []distanceChange
	toggled      []edge
	committedSum float64

	near, far []uint32 // the two sides of the edge in hand
	queue     distanceQueue
	open      []bool
	found     []float64
}

type distanceChange struct {
	pair edge
	old  float64
}

const (
	// slack is how far apart two sums of lengths may be and still count as equal.
	slack = 1e-11
	// mostSearched bounds the searches, whose time grows as n⁴ at worst.
	mostSearched = 1000
)

// newLayout starts from edges that connect all nodes.
func newLayout(n int, edges []edge, length func(u, v uint32) float64) *layout {
	l := &layout{
		n: n, length: make([]float64, n*n), distance: slices.Repeat([]float64{math.Inf(1)}, n*n), place: make([]int32, n*n),
		adjacent: make([][]uint32, n), open: make([]bool, n), found: make([]float64, n),
	}
	for u := range uint32(n) {
		for v := range u {
			l.length[l.at(u, v)] = max(length(u, v), 100*slack)
			l.length[l.at(v, u)] = l.length[l.at(u, v)]
		}
		l.distance[l.at(u, u)] = 0
	}
	for _, e := range edges {
		l.flip(e)
		l.setDistance(e, l.length[l.at(e.from, e.to)])
	}
	for via := range uint32(n) { // Floyd and Warshall
		onward := l.from(via)
		for u := range uint32(n) {
			own := l.from(u)
			for v, d := range onward {
				d += own[via]
				if d < own[v] {
					own[v] = d
				}
			}
		}
	}
	l.sum = floats.Sum(l.distance) / 2
	l.commit()
	return l
}

func (l *layout) at(u, v uint32) int      { return int(u)*l.n + int(v) }
func (l *layout) from(u uint32) []float64 { return l.distance[l.at(u, 0):][:l.n] }
func (l *layout) has(e edge) bool         { return l.place[l.at(e.from, e.to)] != 0 }
func (l *layout) mean() float64           { return l.sum / pairs(l.n) }

func (l *layout) setDistance(pair edge, d float64) {
	l.distance[l.at(pair.from, pair.to)], l.distance[l.at(pair.to, pair.from)] = d, d
}

func (l *layout) setPlace(e edge, place int) {
	l.place[l.at(e.from, e.to)], l.place[l.at(e.to, e.from)] = int32(place), int32(place)
}

// flip adds or removes an edge, and leaves the distances alone.
func (l *layout) flip(e edge) {
	if !l.has(e) {
		l.edges = append(l.edges, e)
		l.setPlace(e, len(l.edges))
		l.adjacent[e.from], l.adjacent[e.to] = append(l.adjacent[e.from], e.to), append(l.adjacent[e.to], e.from)
		return
	}
	place, last := int(l.place[l.at(e.from, e.to)]), len(l.edges)-1
	l.setPlace(l.edges[last], place)
	l.edges[place-1], l.edges = l.edges[last], l.edges[:last]
	l.setPlace(e, 0)
	for _, half := range [2]edge{e, e.reversed()} {
		i := slices.Index(l.adjacent[half.from], half.to)
		l.adjacent[half.from] = slices.Delete(l.adjacent[half.from], i, i+1)
	}
}

func (l *layout) change(pair edge, d float64) {
	old := l.distance[l.at(pair.from, pair.to)]
	l.changes, l.sum = append(l.changes, distanceChange{pair, old}), l.sum+d-old
	l.setDistance(pair, d)
}

func (l *layout) commit() { l.changes, l.toggled, l.committedSum = l.changes[:0], l.toggled[:0], l.sum }

func (l *layout) undo() {
	for _, c := range slices.Backward(l.changes) {
		l.setDistance(c.pair, c.old)
	}
	for _, e := range slices.Backward(l.toggled) {
		l.flip(e)
	}
	l.sum = l.committedSum
	l.commit()
}

// findSides lists the nodes whose distance to one end of e exceeds that to the
// other by more than margin. The smaller side is near, and the end on it comes first.
func (l *layout) findSides(e edge, margin float64) edge {
	l.near, l.far = l.near[:0], l.far[:0]
	other := l.from(e.to)
	for u, d := range l.from(e.from) {
		if other[u]-d > margin {
			l.near = append(l.near, uint32(u))
		} else if d-other[u] > margin {
			l.far = append(l.far, uint32(u))
		}
	}
	if len(l.near) > len(l.far) {
		l.near, l.far = l.far, l.near
		return e.reversed()
	}
	return e
}

// saving returns how much a new edge would take off the sum.
func (l *layout) saving(e edge) (saved float64) {
	length := l.length[l.at(e.from, e.to)]
	e = l.findSides(e, length+slack)
	beyond := l.from(e.to)
	for _, u := range l.near {
		own := l.from(u)
		across := own[e.from] + length
		for _, v := range l.far {
			gain := own[v] - across - beyond[v]
			saved += gain + math.Abs(gain) // twice the gain if positive, with no branch
		}
	}
	return saved / 2
}

func (l *layout) add(e edge) {
	l.flip(e)
	l.toggled = append(l.toggled, e)
	length := l.length[l.at(e.from, e.to)]
	e = l.findSides(e, length+slack)
	beyond := l.from(e.to)
	for _, u := range l.near {
		own := l.from(u)
		across := own[e.from] + length
		for _, v := range l.far {
			if d := across + beyond[v]; d < own[v] {
				l.change(edge{u, v}, d)
			}
		}
	}
}

// remove reports false, and must be undone, as soon as the sum passes limit or the graph falls apart.
func (l *layout) remove(e edge, limit float64) bool {
	l.flip(e)
	l.toggled = append(l.toggled, e)
	e = l.findSides(e, l.length[l.at(e.from, e.to)]-slack)
	l.near, l.far = l.dependent(l.near, e.to), l.dependent(l.far, e.from)
	if len(l.near) > len(l.far) {
		l.near, l.far = l.far, l.near
	}
	for _, u := range l.near {
		l.repair(u)
		if !(l.sum < limit) {
			return false
		}
	}
	return l.sum < limit
}

// dependent keeps the nodes that have no shortest path left to end.
func (l *layout) dependent(side []uint32, end uint32) []uint32 {
	lengths := l.length[l.at(end, 0):][:l.n]
	return slices.DeleteFunc(side, func(u uint32) bool {
		own := l.from(u)
		return slices.ContainsFunc(l.adjacent[end], func(v uint32) bool { return own[v]+lengths[v] <= own[end]+slack })
	})
}

// repair finds the distances from u to the far side again, by Dijkstra's
// algorithm on that side alone, entered from its neighbours.
func (l *layout) repair(u uint32) {
	own := l.from(u)
	for _, v := range l.far {
		l.open[v] = true
	}
	for _, v := range l.far {
		best := math.Inf(1)
		for _, w := range l.adjacent[v] {
			if d := own[w] + l.length[l.at(v, w)]; !l.open[w] && d < best {
				best = d
			}
		}
		l.found[v] = best
		if !math.IsInf(best, 1) {
			l.queue.push(reached{best, v})
		}
	}
	for len(l.queue) > 0 {
		next := l.queue.pop()
		if !l.open[next.node] {
			continue
		}
		l.open[next.node] = false
		for _, w := range l.adjacent[next.node] {
			if d := next.distance + l.length[l.at(next.node, w)]; l.open[w] && d < l.found[w] {
				l.found[w] = d
				l.queue.push(reached{d, w})
			}
		}
	}
	for _, v := range l.far {
		l.open[v] = false
		if l.found[v] != own[v] {
			l.change(edge{u, v}, l.found[v])
		}
	}
}

type reached struct {
	distance float64
	node     uint32
}

// A distanceQueue is a binary heap, nearest first.
type distanceQueue []reached

func (q *distanceQueue) push(r reached) {
	*q = append(*q, r)
	heap := *q
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].distance > r.distance; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = r
}

func (q *distanceQueue) pop() reached {
	heap, size := *q, len(*q)-1
	top, last, i := heap[0], heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if heap[child+1].distance < heap[child].distance {
			child++
		}
		if heap[child].distance >= last.distance {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:size]
	return top
}
