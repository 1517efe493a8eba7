package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/table"
	"github.com/accrete/accrete/internal/words"
	"github.com/accrete/accrete/structure"
)

func init() { commands = append(commands, statsCommand) }

func statsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "stats FILE", GroupID: groupShape,
		Short:   "What is its shape?",
		Long:    "The counts, degrees and components of a network.",
		Example: "  accrete grow price -n 1e4 | accrete stats -",
	}
	return a.analysis(cmd, func(ctx context.Context, net *graph.Network) (result, error) {
		s, err := structure.Describe(ctx, net.Graph)
		return result{fields: s, text: func(p *table.Page) {
			pairs := [][2]string{
				{"density", words.Number(s.Density, 4)},
				{"isolated nodes", words.Int(s.Isolated)},
				{"components", fmt.Sprintf("%s, the largest of %s", words.Int(s.Components), words.Count(s.LargestComponent, "node"))},
			}
			degrees := func(name string, d *structure.Moments) {
				pairs = append(pairs, [2]string{name, fmt.Sprintf("mean %s, sd %s, median %s, from %s to %s",
					words.Number(d.Mean, 4), words.Number(d.SD, 4), words.Number(d.Median, 4), words.Int(d.Min), words.Int(d.Max))})
			}
			if net.Graph.Directed() {
				pairs = append(pairs, [2]string{"strong components", fmt.Sprintf("%s, the largest of %s", words.Int(s.StrongComponents), words.Count(s.LargestStrongComponent, "node"))})
				degrees("in-degree", s.InDegree)
				degrees("out-degree", s.OutDegree)
			}
			degrees("degree", &s.Degree)
			p.Pairs(pairs...)
		}}, err
	})
}
