package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/morph"
)

// A training is what the flags that all tasks share give to one run of `stemma train`.
type training struct {
	// pack is what the new components will join: those already in --out, and
	// the rest from --base. It is never nil, and its Language is settled.
	pack *pack.Pack
	// base is the shipped pack that --base names, or nil.
	base     *pack.Pack
	seed     uint64
	threads  int
	progress train.Progress
}

// A trainer makes components from the files named on the command line.
type trainer func(ctx context.Context, t training, files []string) ([]pack.Component, error)

// trainCommand completes the sub-command of one task: it adds the shared
// flags, checks --out before training, and writes what the trainer makes.
func trainCommand(cmd *cobra.Command, run trainer) *cobra.Command {
	var f trainFlags
	cmd.Flags().StringVar(&f.out, "out", "", "`folder` of the pack to start or add to (required)")
	cmd.Flags().StringVar(&f.base, "base", "", "take the components that the pack lacks from the shipped pack of this `language`")
	cmd.Flags().StringVar(&f.language, "lang", "", "`language` of a new pack (default that of --base, or "+morph.DefaultLanguage+")")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the same data and seed `N` give the same pack")
	f.threads.register(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	if cmd.Args == nil {
		cmd.Args = needFiles
	}
	cmd.RunE = func(cmd *cobra.Command, files []string) error { return f.train(cmd, run, files) }
	return cmd
}

// needFiles is the cobra.PositionalArgs of a command that reads FILE...
func needFiles(cmd *cobra.Command, files []string) error {
	if len(files) == 0 {
		return fmt.Errorf("name at least one file; see `%s --help`", cmd.CommandPath())
	}
	return nil
}

type trainFlags struct {
	out, base, language string
	seed                uint64
	threads             threadsFlag
}

func (f *trainFlags) train(cmd *cobra.Command, run trainer, files []string) error {
	existing, err := f.existingPack()
	if err != nil {
		return err
	}
	var base *pack.Pack
	if f.base != "" {
		if base, err = shippedPack(f.base); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
	}
	inherited, err := inheritedComponents(base, existing)
	if err != nil {
		return err
	}
	progress, finish := newProgress(cmd.ErrOrStderr())
	t := training{pack: existing.With(inherited...), base: base, seed: f.seed, threads: f.threads.count(), progress: progress}
	trained, err := run(cmd.Context(), t, files)
	finish()
	if err != nil {
		return err
	}
	var names []string
	for _, c := range trained {
		names = append(names, c.Name)
	}
	inherited = slices.DeleteFunc(inherited, func(c pack.Component) bool { return slices.Contains(names, c.Name) })
	if err := pack.Update(f.out, existing.Language, append(inherited, trained...)...); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s to pack %s (language %s)\n", strings.Join(names, ", "), f.out, existing.Language)
	return nil
}

// existingPack returns the pack in --out, or an empty one if a pack may be started there.
func (f *trainFlags) existingPack() (*pack.Pack, error) {
	if f.out == "" {
		return nil, errors.New("--out is empty; name a folder")
	}
	language := strings.ToLower(f.language)
	// Writable explains a folder that does not open.
	p, err := pack.Open(f.out)
	if err != nil {
		p = pack.New(cmp.Or(language, strings.ToLower(f.base), morph.DefaultLanguage))
	}
	_, err = pack.Writable(f.out, cmp.Or(language, p.Language))
	return p, err
}

// inheritedComponents returns the components of base, which may be nil, that existing lacks.
func inheritedComponents(base, existing *pack.Pack) ([]pack.Component, error) {
	if base == nil {
		return nil, nil
	}
	var components []pack.Component
	for _, name := range slices.DeleteFunc(base.ComponentNames(), existing.Has) {
		c, err := base.Component(name)
		if err != nil {
			return nil, err
		}
		components = append(components, c)
	}
	return components, nil
}
