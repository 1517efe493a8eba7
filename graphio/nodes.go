package graphio

import (
	"fmt"
	"math"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

// A nodeList is the nodes that a file lists apart from its links.
type nodeList struct {
	tokens []uint32  // node numbers, once the ids are numbered
	labels []string  // empty for none
	births []float64 // NaN for none
}

func (l *nodeList) add(token uint32, label string, birth float64) {
	l.tokens, l.labels, l.births = append(l.tokens, token), append(l.labels, label), append(l.births, birth)
}

// describeNodes sets the births and names of the numbered nodes.
func (d *draft) describeNodes(list *nodeList, opt Options) error {
	if slices.ContainsFunc(list.births, func(birth float64) bool { return !math.IsNaN(birth) }) {
		d.setBirths(list.tokens, list.births)
	}
	if !slices.ContainsFunc(list.labels, func(label string) bool { return label != "" }) {
		return nil
	}
	labels := make([]string, d.Nodes)
	for i, u := range list.tokens {
		switch label := list.labels[i]; {
		case labels[u] == "":
			labels[u] = label
		case label != "" && label != labels[u]:
			return fmt.Errorf("%s: the id %s belongs to both %s and %s; give each node its own", d.name, words.Quote(d.Labels.At(u)), words.Quote(labels[u]), words.Quote(label))
		}
	}
	if !opt.IDs && d.hasSerialIDs() {
		d.nameByLabels(labels)
	}
	return nil
}

// hasSerialIDs reports whether every id is a mere number, such as 12, n12 or yEd's n2::n0.
func (d *draft) hasSerialIDs() bool {
	for u := range uint32(d.Nodes) {
		id := d.Labels.At(u)
		for i := range len(id) {
			if c := id[i]; c-'0' > 9 && (i == len(id)-1 || c != 'n' && c != ':' && c != '-') {
				return false
			}
		}
	}
	return true
}

// nameByLabels keeps names distinct: nodes that share a label have their ids added to it.
func (d *draft) nameByLabels(labels []string) {
	names, uses := slices.Clone(labels), make(map[string]int, len(labels))
	for u := range names {
		if names[u] == "" {
			names[u] = d.Labels.At(uint32(u))
		}
		uses[names[u]]++
	}
	shared, example := 0, ""
	for u, label := range labels {
		if uses[label] < 2 {
			continue
		}
		for uses[names[u]] > 0 {
			names[u] += " (" + d.Labels.At(uint32(u)) + ")"
		}
		uses[names[u]]++
		if shared++; shared == 1 {
			example = names[u]
		}
	}
	if shared > 0 {
		d.remark("Added the id to the name of %s whose label is not unique, as in %s.", words.Count(shared, "node"), words.Quote(example))
	}
	d.ids, d.Labels, d.relabelled = d.Labels, graph.NewLabels(nil, names), true
}
