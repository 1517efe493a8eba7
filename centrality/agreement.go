package centrality

import (
	"math"

	"github.com/accrete/accrete/internal/radix"
)

// Kendall returns Kendall's tau-b of two scorings of the same items:
//
//	(concordant - discordant) / √((pairs - tied in x)(pairs - tied in y))
//
// Items with a NaN in either are left out. The result is NaN if either scoring
// is constant or their lengths differ. It takes O(n log n) time.
func Kendall(x, y []float64) float64 {
	x, y = complete(x, y)
	groupsX, groupsY := tiedGroups(x), tiedGroups(y)
	// In order of x and then y, the discordant pairs are the inversions of y.
	level, order := make([]uint32, len(y)), make([]uint32, 0, len(y))
	for i, group := range groupsY {
		for _, item := range group {
			level[item] = uint32(i)
		}
	}
	next, groupOf := make([]int, len(groupsX)), make([]uint32, len(x))
	for i, group := range groupsX {
		next[i], order = len(order), append(order, group...)
		for _, item := range group {
			groupOf[item] = uint32(i)
		}
	}
	for _, group := range groupsY {
		for _, item := range group {
			order[next[groupOf[item]]] = item
			next[groupOf[item]]++
		}
	}
	var discordant, tiedInBoth, run int
	tree := make([]uint32, len(groupsY)+1) // a Fenwick tree of the levels passed
	for passed, item := range order {
		if run++; passed == 0 || level[item] != level[order[passed-1]] || groupOf[item] != groupOf[order[passed-1]] {
			run = 0
		}
		tiedInBoth, discordant = tiedInBoth+run, discordant+passed
		for i := int(level[item]) + 1; i > 0; i &= i - 1 {
			discordant -= int(tree[i])
		}
		for i := int(level[item]) + 1; i < len(tree); i += i & -i {
			tree[i]++
		}
	}
	pairs, tiedX, tiedY := len(x)*(len(x)-1)/2, tiedPairs(groupsX), tiedPairs(groupsY)
	return float64(pairs-tiedX-tiedY+tiedInBoth-2*discordant) / math.Sqrt(float64(pairs-tiedX)*float64(pairs-tiedY))
}

// Spearman returns Spearman's rho: Pearson's correlation of the ranks, with tied
// items sharing their mean rank. It treats NaN and odd input as [Kendall] does.
func Spearman(x, y []float64) float64 {
	x, y = complete(x, y)
	x, y = centredRanks(x), centredRanks(y)
	var xy, xx, yy float64
	for i := range x {
		xy, xx, yy = xy+x[i]*y[i], xx+x[i]*x[i], yy+y[i]*y[i]
	}
	return xy / math.Sqrt(xx*yy)
}

// TopOverlap returns the share of the k highest items of x that are among the k
// highest of y. Items tied at the cut share the places left, so their order
// does not matter and equal scorings give 1. Items with a NaN are left out, k is
// cut to the number that remain, and the result is NaN if that is none.
func TopOverlap(x, y []float64, k int) float64 {
	x, y = complete(x, y)
	k = max(0, min(k, len(x)))
	inX, inY, shared := placesInTop(x, k), placesInTop(y, k), 0.0
	for i := range inX {
		shared += min(inX[i], inY[i])
	}
	return min(1, shared/float64(k))
}

// complete returns the pairs in which neither value is NaN.
func complete(x, y []float64) (keptX, keptY []float64) {
	if len(x) != len(y) {
		return nil, nil
	}
	keptX, keptY = make([]float64, 0, len(x)), make([]float64, 0, len(x))
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			keptX, keptY = append(keptX, x[i]), append(keptY, y[i])
		}
	}
	return keptX, keptY
}

// falling returns the items by falling value, ties in their own order and NaN last.
func falling(values []float64) []uint32 {
	return radix.Order(len(values), func(i uint32) uint64 { return radix.FloatKey(-values[i]) })
}

// tiedGroups returns the groups of items with equal values, highest first.
func tiedGroups(values []float64) (groups [][]uint32) {
	order, start := falling(values), 0
	for i := range order {
		if i+1 == len(order) || values[order[i+1]] != values[order[i]] {
			groups, start = append(groups, order[start:i+1]), i+1
		}
	}
	return groups
}

func tiedPairs(groups [][]uint32) (pairs int) {
	for _, group := range groups {
		pairs += len(group) * (len(group) - 1) / 2
	}
	return pairs
}

func centredRanks(values []float64) []float64 {
	ranks, above := make([]float64, len(values)), 0
	for _, group := range tiedGroups(values) {
		for _, item := range group {
			ranks[item] = float64(2*above+len(group)-len(values)) / 2
		}
		above += len(group)
	}
	return ranks
}

func placesInTop(values []float64, k int) []float64 {
	places := make([]float64, len(values))
	for _, group := range tiedGroups(values) {
		taken := min(k, len(group))
		for _, item := range group {
			places[item] = float64(taken) / float64(len(group))
		}
		k -= taken
	}
	return places
}
