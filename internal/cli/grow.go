package cli

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/graphio"
	"github.com/accrete/accrete/model"
)

func init() { commands = append(commands, growCommand) }

func growCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "grow MODEL", GroupID: groupModels,
		Short:   "Make a network",
		Long:    "Grows a network and writes its edge list, with ids from 0 in order of birth.",
		Example: "  accrete grow price -n 1e4 --links 3 --offset 1.5 -o price.txt",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, m := range model.All() {
		cmd.AddCommand(growModelCommand(a, m))
	}
	return cmd
}

func growModelCommand(a *app, m model.Model) *cobra.Command {
	about := m.Declare()
	cmd := &cobra.Command{
		Use: about.Name, Short: about.Title, Long: about.Rule, Args: cobra.NoArgs,
		Example: fmt.Sprintf("  accrete grow %s -n 1000", about.Name),
	}
	var opt model.Options
	countVar(cmd.Flags(), &opt.Nodes, "nodes", "n", 1000, "the number of nodes")
	cmd.Flags().StringVarP(&a.output.path, "output", "o", "", "write to `FILE`, whole or not at all")
	for _, param := range about.Params {
		cmd.Flags().Var(param, param.Name, param.Usage+"; "+param.Range())
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if opt.Seed = a.seed; !cmd.Flags().Changed("seed") {
			opt.Seed = rand.Uint64N(1 << 53) // survives a trip through a float
		}
		return a.writeTo(cmd.Context(), a.output.path, func(w io.Writer) error { return a.grow(cmd.Context(), w, m, opt) })
	}
	return cmd
}

func (a *app) grow(ctx context.Context, w io.Writer, m model.Model, opt model.Options) error {
	if _, err := model.Prepare(ctx, m, opt); err != nil {
		return err
	}
	about := m.Declare()
	command := fmt.Sprintf("grow %s -n %d", about.Name, opt.Nodes)
	for _, param := range about.Params {
		command += fmt.Sprintf(" --%s %v", param.Name, param)
	}
	edges, err := graphio.NewEdgeWriter(w, graphio.EdgeHeader{Command: fmt.Sprintf("%s --seed %d", command, opt.Seed), Directed: about.Directed, Nodes: opt.Nodes})
	if err != nil {
		return err
	}
	return model.Stream(ctx, m, opt, func(batch graph.Batch) error {
		a.clock.book(computing)
		defer a.clock.book(writing)
		return edges.Write(ctx, batch)
	})
}
