package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/textfile"
	trainanalyze "github.com/stemma-nlp/stemma/internal/train/analyze"
	traintag "github.com/stemma-nlp/stemma/internal/train/tag"
	traintokenize "github.com/stemma-nlp/stemma/internal/train/tokenize"
	"github.com/stemma-nlp/stemma/internal/vectorfile"
)

func init() { trainTasks = append(trainTasks, trainTagCommand) }

type trainTagFlags struct {
	dictionaries, corpora []string
	dev, vectors, hints   string
	analyzer              trainanalyze.Config
	tagger                traintag.Config
}

func trainTagCommand() *cobra.Command {
	var f trainTagFlags
	cmd := trainCommand(&cobra.Command{
		Use:   "tag --out PACK TREEBANK...",
		Short: "Train the tokeniser, the analyser and the tagger from CoNLL-U",
		Long: `Trains all that tag and analyze need, for any language, from treebanks in
CoNLL-U. Where some words have an XPOS, those without one count as partly
tagged: only their lemma and UPOS are learned. A dictionary, word vectors and
raw text are optional, and each helps with words that the treebanks lack.
With --base, the treebanks and dictionaries add to the shipped dictionary.`,
		Example: "  stemma train tag --lang tr --out turkish --dev tr_imst-ud-dev.conllu tr_imst-ud-train.conllu",
	}, f.train)
	flags := cmd.Flags()
	flags.StringVar(&f.dev, "dev", "", "CoNLL-U `file` on which to calibrate probabilities (default a few sentences set aside)")
	flags.StringArrayVar(&f.dictionaries, "dictionary", nil, "full-form dictionary `file`: form, lemma, UPOS, XPOS and features, or MorfFlex; may be repeated")
	flags.StringVar(&f.vectors, "vectors", "", "word vectors `file`, commonest word first: word2vec, GloVe, fastText .vec or NumPy")
	flags.StringArrayVar(&f.corpora, "corpus", nil, "raw text `file`, a paragraph a line; may be repeated")
	flags.StringVar(&f.hints, "hints", "", "`file` of abbreviations, multiword tokens and examples for the tokeniser")
	flags.IntVar(&f.tagger.Epochs, "epochs", traintag.DefaultEpochs, "`N` passes of the tagger over the treebanks")
	flags.IntVar(&f.analyzer.EndingLength, "ending-length", trainanalyze.DefaultEndingLength, "the guesser remembers endings of up to `N` letters")
	flags.IntVar(&f.analyzer.MinCount, "min-count", trainanalyze.DefaultMinCount, "the guesser remembers an ending that `N` different words have")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if min(f.tagger.Epochs, f.analyzer.EndingLength, f.analyzer.MinCount) < 1 {
			return fmt.Errorf("--epochs, --ending-length and --min-count must each be at least 1, and are %d, %d and %d",
				f.tagger.Epochs, f.analyzer.EndingLength, f.analyzer.MinCount)
		}
		return nil
	}
	return cmd
}

// tagInputs are the files of a training. All are read before it starts, so that
// a bad one is reported at once.
type tagInputs struct {
	treebank, dev []conllu.Sentence
	paragraphs    []string
	vectors       *vectorfile.Vectors
	hints         traintokenize.Hints
}

func (f *trainTagFlags) read(files []string) (in tagInputs, err error) {
	if in.treebank, err = readTagged(files...); err != nil {
		return in, err
	}
	if f.dev != "" {
		if in.dev, err = readTagged(f.dev); err != nil {
			return in, err
		}
	}
	if f.hints != "" {
		if in.hints, err = readHints(f.hints); err != nil {
			return in, err
		}
	}
	if f.vectors != "" {
		if in.vectors, err = vectorfile.Read(f.vectors, traintag.DefaultVectors); err != nil {
			return in, err
		}
	}
	in.paragraphs, err = traintag.ReadParagraphs(f.corpora...)
	return in, err
}

func readTagged(files ...string) (all []conllu.Sentence, err error) {
	for _, file := range files {
		sentences, err := conllu.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(sentences, traintag.IsTagged) {
			return nil, fmt.Errorf("%s: no word has a UPOS, so there is nothing to learn; raw text goes in --corpus", textfile.Name(file))
		}
		all = append(all, sentences...)
	}
	return all, nil
}

func readHints(path string) (traintokenize.Hints, error) {
	r, err := textfile.Open(path)
	if err != nil {
		return traintokenize.Hints{}, err
	}
	defer r.Close()
	return traintokenize.ReadHints(r, path)
}

func (f *trainTagFlags) train(ctx context.Context, t training, files []string) ([]pack.Component, error) {
	in, err := f.read(files)
	if err != nil {
		return nil, err
	}
	f.analyzer.Seed, f.tagger.Seed = t.seed, t.seed
	analyzerPart, err := f.trainAnalyzer(t, in.treebank)
	if err != nil {
		return nil, err
	}
	tokenizerPart, err := traintokenize.Train(traintokenize.Data{Treebank: in.treebank, Corpus: slices.Values(in.paragraphs), Hints: in.hints}, t.seed, t.progress)
	if err != nil {
		return nil, err
	}
	p := t.pack.With(analyzerPart, tokenizerPart)
	analyzer, err := analyze.Load(p)
	if err != nil {
		return nil, err
	}
	tokenizer, err := tokenize.Load(p)
	if err != nil {
		return nil, err
	}
	data := traintag.Data{Sentences: in.treebank, Dev: in.dev, Text: traintag.Split(in.paragraphs, tokenizer)}
	data.Vectors = traintag.Describe(in.vectors, data.Text, traintag.DefaultVectors)
	taggerPart, err := traintag.Train(ctx, analyzer, data, f.tagger, t.progress)
	return []pack.Component{tokenizerPart, analyzerPart, taggerPart}, err
}

// trainAnalyzer adds the treebank and the dictionaries to those of --base, whose
// credits so carry over.
func (f *trainTagFlags) trainAnalyzer(t training, treebank []conllu.Sentence) (part pack.Component, err error) {
	words := trainanalyze.Data{Sentences: treebank}
	for _, path := range f.dictionaries {
		words.Lexicons = append(words.Lexicons, trainanalyze.DictionaryFile(path, treebank))
	}
	if t.base != nil {
		if words.Base, err = analyze.Load(t.base); err != nil {
			return part, err
		}
	}
	part, err = trainanalyze.Train(words, f.analyzer, t.progress)
	if t.base != nil {
		part.Credits = t.base.Components[analyze.Component].Credits
	}
	return part, err
}
