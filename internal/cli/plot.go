package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/accrete/accrete/figure"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/words"
	"github.com/accrete/accrete/report"
)

// withPlot runs a command's work, and draws its figure too if --plot asks.
// Like the output, the file is opened first, so that a bad path fails at once.
func (a *app) withPlot(ctx context.Context, work func(context.Context) (result, error)) (r result, err error) {
	path := a.output.plot
	if path == "" {
		return work(ctx)
	}
	format, err := figure.FormatOf(path)
	if err != nil {
		return r, err
	}
	if filepath.Clean(path) == filepath.Clean(a.output.path) {
		return r, fault.Optionf("--plot and -o both name %s", path)
	}
	err = a.writeTo(ctx, path, func(w io.Writer) error {
		if r, err = work(ctx); err != nil {
			return err
		}
		if err := a.checkNotInput(path); err != nil {
			return err
		}
		if r.figure == nil {
			return fault.Optionf("--plot: this result has no figure")
		}
		f, err := r.figure()
		if err != nil {
			return fmt.Errorf("--plot: %w", err)
		}
		a.clock.book(computing)
		defer a.clock.book(writing)
		return f.Write(w, format)
	})
	if errors.Is(err, figure.ErrEmpty) {
		err = fmt.Errorf("%w; without --plot, the result says why", err)
	}
	return r, err
}

// origin describes this run for a report. It names the input without its folders.
func (a *app) origin() report.Origin {
	title := "A simulated network"
	if len(a.inputs) > 0 && a.inputs[0] != "-" {
		title = filepath.Base(a.inputs[0])
	} else if len(a.inputs) > 0 {
		title = "A network"
	}
	command := []string{"accrete"}
	for _, arg := range a.args {
		// A report is forwarded, and its reader has no use for the author's folders.
		flag, value, joined := strings.Cut(arg, "=")
		if filepath.IsAbs(arg) {
			arg = filepath.Base(arg)
		} else if joined && strings.HasPrefix(flag, "-") && filepath.IsAbs(value) {
			arg = flag + "=" + filepath.Base(value)
		}
		command = append(command, words.Shell(arg))
	}
	return report.Origin{Title: title, Command: strings.Join(command, " "), Version: buildVersion(), Seed: a.seed}
}
