package accrete

import "slices"

// Findings is a result in plain sentences that can be quoted.
type Findings struct {
	Headlines []string // the answer, which can stand alone
	Details   []string // its grounds, limits and consequences
}

// Headline returns findings that have no details.
func Headline(sentences ...string) Findings { return Findings{Headlines: sentences} }

// All returns the headlines and then the details.
func (f Findings) All() []string { return slices.Concat(f.Headlines, f.Details) }
