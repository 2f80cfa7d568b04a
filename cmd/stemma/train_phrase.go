package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/phrase"
)

func init() { trainTasks = append(trainTasks, trainPhraseCommand) }

func trainPhraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "phrase --out PACK GRAMMAR",
		Short: "Add rules for inflecting phrases and names",
		Long: `Checks a grammar of agreement rules and name patterns, and puts it into a pack
that has an inflect component. docs/phrases.md describes the notation.`,
		Example: "  stemma train phrase --base cs --out my-pack cs.txt",
		Args:    cobra.ExactArgs(1),
	}
	return trainCommand(cmd, func(_ context.Context, _ training, files []string) ([]pack.Component, error) {
		component, err := phrase.Compile(files[0])
		return []pack.Component{component}, err
	})
}
