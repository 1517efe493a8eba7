package model

import "slices"

// targets is the nodes that one newcomer has picked.
type targets struct {
	list []uint32

	// A long list is also marked by node, so that a lookup takes constant time.
	marks  []bool
	marked int // how much of the list is marked
}

const shortList = 24

func (t *targets) reset() {
	for _, v := range t.list[:t.marked] {
		t.marks[v] = false
	}
	t.list, t.marked = t.list[:0], 0
}

func (t *targets) add(v uint32) { t.list = append(t.list, v) }

func (t *targets) has(v uint32) bool {
	if len(t.list) <= shortList {
		return slices.Contains(t.list, v)
	}
	return t.hasMarked(v)
}

func (t *targets) hasMarked(v uint32) bool {
	for _, w := range t.list[t.marked:] {
		if int(w) >= len(t.marks) {
			t.marks = append(t.marks, make([]bool, int(w)+1-len(t.marks))...)
		}
		t.marks[w] = true
	}
	t.marked = len(t.list)
	return int(v) < len(t.marks) && t.marks[v]
}

// redrawLimit is how often a repeated target is redrawn before a uniform one is
// taken instead, since too few nodes may have any weight. It grows with the
// number of targets, the last of which is rightly hard to find.
func redrawLimit(picked int) int { return 1000 + 50*picked }

// fill adds draws of pick until t holds count targets. Unless the run is Multi
// they are distinct, so count may not exceed nodes, the number of candidates.
func (r *run) fill(t *targets, count int, nodes uint32, pick func() uint32) {
	r.fillOr(t, count, pick, func() uint32 { return r.anyBelow(nodes) })
}

// fillOr is fill where uniform picks a uniform candidate.
func (r *run) fillOr(t *targets, count int, pick, uniform func() uint32) {
	for len(t.list) < count {
		v := pick()
		for redraws := 0; !r.Multi && t.has(v); redraws++ {
			if redraws < redrawLimit(len(t.list)) {
				v = pick()
			} else {
				v = uniform()
			}
		}
		t.add(v)
	}
}
