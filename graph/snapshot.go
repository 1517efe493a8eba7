package graph

import (
	"math"

	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/radix"
)

// Until cuts the records back to the network as it stood at time t, inclusive.
// It keeps the records dated up to t that touch no node born later, and the
// nodes that those touch or that were born by then, renumbered in order.
func (b *Builder) Until(t float64) error {
	if err := b.countNodes(); err != nil {
		return err
	}
	present := make([]bool, b.Nodes)
	for u, birth := range b.Births {
		present[u] = birth <= t
	}
	later := func(u uint32) bool { return b.Births != nil && b.Births[u] > t }
	b.Keep(func(batch *Batch, i int) bool {
		from, to := batch.From[i], batch.To[i]
		keep := batch.Time != nil && batch.Time[i] <= t && !later(from) && !later(to)
		if keep {
			present[from], present[to] = true, true
		}
		return keep
	})
	b.keepNodes(present)
	return nil
}

// keepNodes renumbers the nodes that are present. No record may touch another.
func (b *Builder) keepNodes(present []bool) {
	var kept []uint32
	renumbered := memory.Make[uint32](len(present))
	for u, ok := range present {
		if renumbered[u] = uint32(len(kept)); ok {
			kept = append(kept, uint32(u))
		}
	}
	for _, block := range b.blocks {
		for i := range block.From {
			block.From[i], block.To[i] = renumbered[block.From[i]], renumbered[block.To[i]]
		}
	}
	if b.Births != nil {
		births := make([]float64, len(kept))
		for i, u := range kept {
			births[i] = b.Births[u]
		}
		b.Births = births
	}
	b.Nodes, b.Labels = len(kept), b.Labels.subset(kept)
}

// ApplyRemovals leaves the records that stand at the end. In order of time, each
// removal cancels the latest standing record of its pair. At one time links come
// before removals, so the order of rows does not matter.
func (b *Builder) ApplyRemovals() {
	type record struct {
		Event
		position uint32
		removal  bool
	}
	removedPairs := make(map[uint64]bool)
	at := func(block *Batch, i int) record {
		r := record{Event: Event{block.From[i], block.To[i], math.Inf(-1)}, removal: block.Removed != nil && block.Removed[i]}
		if !b.Directed && r.From > r.To {
			r.From, r.To = r.To, r.From
		}
		if block.Time != nil && !math.IsNaN(block.Time[i]) {
			r.Time = block.Time[i]
		}
		return r
	}
	for k, block := range b.blocks {
		for i, removed := range block.Removed {
			if removed {
				removedPairs[pairKey(at(&b.blocks[k], i).Event)] = true
			}
		}
	}
	if len(removedPairs) == 0 {
		return
	}

	var links, removals []record
	var position uint32
	for k, block := range b.blocks {
		for i := range block.From {
			r := at(&b.blocks[k], i)
			r.position = position
			position++
			if r.removal {
				removals = append(removals, r)
			} else if removedPairs[pairKey(r.Event)] {
				links = append(links, r)
			}
		}
	}
	links = append(links, removals...)
	radix.Sort(links, func(r record) uint64 { return radix.FloatKey(r.Time) })
	radix.Sort(links, func(r record) uint64 { return pairKey(r.Event) })

	dropped := make([]bool, b.records)
	var standing []uint32
	for k, r := range links {
		if k > 0 && pairKey(r.Event) != pairKey(links[k-1].Event) {
			standing = standing[:0]
		}
		if dropped[r.position] = r.removal; !r.removal {
			standing = append(standing, r.position)
		} else if last := len(standing) - 1; last >= 0 {
			dropped[standing[last]], standing = true, standing[:last]
		}
	}
	position = 0
	b.Keep(func(*Batch, int) bool {
		position++
		return !dropped[position-1]
	})
}
