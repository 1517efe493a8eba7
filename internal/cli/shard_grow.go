package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/accrete/accrete/graphio"
	"github.com/accrete/accrete/internal/cluster"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/model"
)

// A growSplitter splits grow by the sources of edges. A shard holds a stretch of
// the final text, so merging only joins them.
type growSplitter struct {
	*app
	model *modelFlags
	flags *growFlags
}

// splitGrowth gives --shard to the command of a model. One that cannot split keeps it hidden, to say why not.
func (a *app) splitGrowth(cmd *cobra.Command, flags *modelFlags, output *growFlags) {
	s := growSplitter{a, flags, output}
	a.addShardFlag(cmd, splitter{prepare: s.prepare, merge: s.merge, freshSeed: true})
	cmd.Flags().Lookup("shard").Hidden = !model.Splits(flags.model)
}

func (s growSplitter) prepare(ctx context.Context, _ []string) (*splitWork, error) {
	if s.flags.nodeTable != "" {
		return nil, fault.Optionf("shards hold only edges; drop --node-table")
	}
	opt, err := s.model.options(ctx, s.app)
	if err != nil {
		return nil, err
	}
	opt.Times, opt.Seed = s.flags.times, s.seed
	split, err := model.NewSplit(ctx, s.model.model, opt)
	if err != nil {
		return nil, err
	}
	header := graphio.EdgeHeader{
		Command:  growCall(s.model.model.Declare(), opt, int(split.Nodes), nil),
		Directed: split.Directed, Nodes: int(split.Nodes), Timed: opt.Times,
	}
	return &splitWork{write: func(ctx context.Context, w io.Writer, part cluster.Part) error {
		if part.Index == 1 {
			if _, err := io.WriteString(w, header.String()); err != nil {
				return err
			}
		}
		return writeSplit(ctx, w, split, part, opt.Times)
	}}, nil
}

func writeSplit(ctx context.Context, w io.Writer, split *model.Split, part cluster.Part, timed bool) error {
	const edgesPerBlock = 1 << 13
	first, end := split.Sources(part.Index, part.Count)
	task := parallel.Begin(ctx, "growing", int64(end-first))
	defer task.End()
	return parallel.Ordered(ctx, int(end-first), 1+int(edgesPerBlock/(1+split.Degree)), func(block *[]byte, lo, hi int) error {
		text := (*block)[:0]
		for from, to := range split.Edges(first+uint64(lo), first+uint64(hi)) {
			switch {
			case !timed:
				text = graphio.AppendRow(text, from, to)
			case split.Dated:
				text = graphio.AppendRow(text, from, to, from)
			default:
				text = graphio.AppendRow(text, from, to, 0)
			}
		}
		*block = text
		task.Add(hi - lo)
		return nil
	}, func(block *[]byte) error {
		_, err := w.Write(*block)
		return err
	})
}

func (s growSplitter) merge(ctx context.Context, shards []*cluster.Shard) error {
	if o := s.output; o.format != "" || o.top > 0 || o.plot != "" {
		return fault.Optionf("these shards merge into an edge list, which takes no --format, --top or --plot")
	}
	task := parallel.Begin(ctx, "merging", int64(len(shards)))
	defer task.End()
	return s.writeTo(ctx, s.output.path, func(w io.Writer) error {
		for _, shard := range shards {
			if err := ctx.Err(); err != nil {
				return err
			}
			var written error // a failure to write is not the shard's fault
			err := shard.Read(func(r *bufio.Reader) error { _, written = r.WriteTo(w); return nil })
			if err != nil || written != nil {
				return cmp.Or(err, written)
			}
			task.Add(1)
		}
		return nil
	})
}
