package tail

import "slices"

// The categories of Broido and Clauset, "Scale-free networks are rare" (2019),
// from the strongest evidence down.
const (
	Strongest    = "strongest"
	Strong       = "strong"
	Weak         = "weak"
	Weakest      = "weakest"
	SuperWeak    = "super_weak"
	NotScaleFree = "not_scale_free"
)

// Categories lists them in that order.
var Categories = []string{Strongest, Strong, Weak, Weakest, SuperWeak, NotScaleFree}

// Categorize returns every category that a network meets, the strongest first,
// from the results for its degree sequences. These need their P and Rivals.
// Super-Weak is not nested with the rest: a network can be Weak without it.
func Categorize(sequences ...*Result) []string {
	counts := map[string]int{}
	for _, r := range sequences {
		plausible := r.P != nil && *r.P > level
		long := plausible && r.NTail >= 50
		heavy := long && r.Alpha > 2 && r.Alpha < 3
		unbeaten := !slices.ContainsFunc(r.Rivals, func(rival Rival) bool { return rival.Name != Poisson && rival.Favours == rival.Name })
		for category, holds := range map[string]bool{Weakest: plausible, Weak: long, Strong: heavy && unbeaten, SuperWeak: unbeaten} {
			if holds {
				counts[category]++
			}
		}
	}
	var met []string
	n := len(sequences)
	if n > 0 && 100*counts[Strong] >= 95*n {
		met = append(met, Strongest)
	}
	for _, category := range []string{Strong, Weak, Weakest, SuperWeak} {
		if n > 0 && 2*counts[category] >= n {
			met = append(met, category)
		}
	}
	if met == nil {
		return []string{NotScaleFree}
	}
	return met
}
