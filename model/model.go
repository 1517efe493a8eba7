// Package model grows networks by the classic rules, and gives their exact laws.
//
// A model is a struct of parameters, declared once in its own file. Nodes are
// numbered in order of birth, and a directed edge runs from the newer node to
// the older.
package model

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
)

// A Model is a growth rule with its parameters.
type Model interface {
	// Declare describes the model. Its parameters are bound to the model's fields.
	Declare() Declaration
	// Law returns the limiting distribution of degree, or of in-degree if directed.
	Law() Law

	check(opt Options) error
	grow(ctx context.Context, opt Options, sink Sink) error
}

// A Declaration is what the commands, the help and the docs know of a model.
type Declaration struct {
	Name, Title, Rule string
	Directed          bool
	Params            []*Param
}

// A Param is a parameter with its range. It is a command-line flag as it stands.
type Param struct {
	Name, Usage string

	value *float64
	least float64
	above bool // the least value itself is out of range
}

// Range says in words which values are allowed.
func (p *Param) Range() string {
	if p.above {
		return fmt.Sprintf("more than %v", p.least)
	}
	return fmt.Sprintf("at least %v", p.least)
}

func (p *Param) String() string { return strconv.FormatFloat(*p.value, 'g', -1, 64) }

// Type names the kind of value in a command's help.
func (*Param) Type() string { return "X" }

// Set parses a value.
func (p *Param) Set(text string) (err error) {
	if *p.value, err = strconv.ParseFloat(text, 64); err != nil {
		return fault.Optionf("want a number, %s", p.Range())
	}
	return nil
}

func (p *Param) check() error {
	if x := *p.value; !(x > p.least || x == p.least && !p.above) || math.IsInf(x, 0) {
		return fault.Optionf("--%s is %v, want a finite number, %s", p.Name, x, p.Range())
	}
	return nil
}

// registry is filled by the init function of each model's file.
var registry []func() Model

// All returns every model, with its textbook parameters.
func All() []Model {
	models := make([]Model, len(registry))
	for i, textbook := range registry {
		models[i] = textbook()
	}
	return models
}

// Options says how much to grow.
type Options struct {
	Nodes int
	Seed  uint64 // equal seeds give equal graphs; 0 is a seed like any other
}

// A Sink receives edges in order of birth. The batch is valid only during the call.
type Sink func(graph.Batch) error

// Check returns the error that growing m would give, without doing the work.
func Check(m Model, opt Options) error {
	for _, param := range m.Declare().Params {
		if err := param.check(); err != nil {
			return err
		}
	}
	return m.check(opt)
}

// Stream grows a network and passes its edges to sink.
func Stream(ctx context.Context, m Model, opt Options, sink Sink) error {
	if err := Check(m, opt); err != nil {
		return err
	}
	return m.grow(ctx, opt, sink)
}

// Grow returns a network grown by m.
func Grow(ctx context.Context, m Model, opt Options) (*graph.Network, error) {
	b := graph.Builder{Nodes: opt.Nodes, Directed: m.Declare().Directed}
	if err := Stream(ctx, m, opt, func(batch graph.Batch) error { b.Add(batch); return nil }); err != nil {
		return nil, err
	}
	return b.Build(ctx)
}
