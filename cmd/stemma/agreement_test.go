package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/server"
)

// awkward are words that test the edges of every task.
var awkward = []string{"", "caf\xe9", strings.Repeat("x", 200), "слово", "RIZZIFY", "e\u0301clair", "😀"}

// agreement holds the shipped packs, in process and behind a server.
type agreement struct {
	engine *inference.Engine
	*servertest.Server
}

// agree wants the same results from the engine and the client, and returns
// them. The first item must have an answer.
func agree[I, C any](
	t *testing.T, a agreement, call func(server.Engine, context.Context, morph.Options, []I) ([]morph.Result[C], error), opts morph.Options, items []I,
) []morph.Result[C] {
	t.Helper()
	want, err := call(a.engine, t.Context(), opts, items)
	if err != nil || len(want[0].Candidates) == 0 {
		t.Fatalf("the engine gave %v, %v", want, err)
	}
	got, err := call(a.Client, t.Context(), opts, items)
	if err != nil {
		t.Fatal(err)
	}
	for i := range want {
		if len(want[i].Candidates) == 0 {
			want[i].Candidates = nil
		}
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("%+v: the client gave %+v, the engine %+v", items[i], got[i], want[i])
		}
	}
	return want
}

// agreeInCommand wants the same outcome with and without --server, and the
// best of each of results in a column of the rows.
func agreeInCommand[C any](t *testing.T, a agreement, line string, words []string, results []morph.Result[C], column int, best func(C) string) {
	t.Helper()
	stdin, args := strings.Join(words, "\n"), strings.Fields(line)
	local := stemma(stdin, args...)
	if remote := stemma(stdin, append(args, "--server", a.Address)...); remote != local || local.status != exitRefused {
		t.Errorf("%s gave\n%+v\nand with --server\n%+v", line, local, remote)
	}
	rows := slices.Collect(strings.Lines(local.stdout))
	if len(rows) != len(results) {
		t.Fatalf("%s gave %d rows for %d items", line, len(rows), len(results))
	}
	for i, result := range results {
		want := ""
		if len(result.Candidates) > 0 {
			want = best(result.Candidates[0])
		}
		if got := strings.Split(rows[i], "\t")[column]; got != want {
			t.Errorf("%s: %q gave %q, and the library %q", line, words[i], got, want)
		}
	}
}

func itemsOf[I any](words []string, item func(string) I) (items []I) {
	for _, word := range words {
		items = append(items, item(word))
	}
	return items
}

func TestLibraryClientAndCommandAgree(t *testing.T) {
	engine, err := inference.New(allShippedPacks()...)
	if err != nil {
		t.Fatal(err)
	}
	a := agreement{engine, servertest.Start(t, engine, server.Config{Threads: 2})}
	english := append([]string{"refute", "Speak", "the"}, awkward...)

	t.Run("derive", func(t *testing.T) {
		items := itemsOf(english, func(w string) morph.DeriveItem { return morph.DeriveItem{Word: w, Relation: morph.RelationResult} })
		for _, predictOnly := range []bool{false, true} {
			results := agree(t, a, server.Engine.Derive, morph.Options{PredictOnly: predictOnly}, items)
			line := fmt.Sprintf("derive --as RESULT --predict-only=%t", predictOnly)
			agreeInCommand(t, a, line, english, results, 2, func(d morph.Derivation) string { return d.Word })
		}
	})
	t.Run("lexicon", func(t *testing.T) {
		agree(t, a, server.Engine.Lookup, morph.Options{}, english)
		agree(t, a, server.Engine.NextLetters, morph.Options{}, english)
		agree(t, a, server.Engine.Rerank, morph.Options{}, itemsOf(english, func(w string) morph.RerankItem {
			return morph.RerankItem{Hypotheses: []morph.Hypothesis{{Word: "refution", LogProb: -1}, {Word: w, LogProb: -2}}}
		}))
		want, _ := engine.Snapshot(t.Context(), "en")
		if got, err := a.Client.Snapshot(t.Context(), "en"); err != nil || len(got.Trie) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("the client's snapshot has %d bytes, the engine's %d: %v", len(got.Trie), len(want.Trie), err)
		}
	})
	for language, text := range map[string]string{"en": "dog don't leaves", "de": "Haus zum Bahnhofsuhren", "cs": "žena abych Dolnokrčská"} {
		words, opts := append(strings.Fields(text), awkward...), morph.Options{Language: language}
		t.Run("analyze "+language, func(t *testing.T) {
			results := agree(t, a, server.Engine.Analyze, opts, words)
			agreeInCommand(t, a, "analyze --top 1 --lang "+language, words, results, 1, func(r morph.Reading) string { return r.Lemma })
		})
		t.Run("inflect "+language, func(t *testing.T) {
			results := agree(t, a, server.Engine.Inflect, opts, itemsOf(words, func(w string) morph.InflectItem {
				return morph.InflectItem{Lemma: w, Features: "NOUN|Number=Plur"}
			}))
			agreeInCommand(t, a, "inflect --as NOUN|Number=Plur --lang "+language, words, results, 2, func(f morph.Inflection) string { return f.Form })
			agree(t, a, server.Engine.Inflect, opts, []morph.InflectItem{{Lemma: words[0], Paradigm: true, Reinflect: true}})
		})
		t.Run("tag "+language, func(t *testing.T) {
			agree(t, a, server.Engine.Tag, opts, []morph.TagItem{
				{Text: text + ".\n\n" + text, AllReadings: true}, {Words: strings.Fields(text)}, {Words: words}, {Text: "caf\xe9"}, {},
			})
			local := stemma(text, "tag", "--lang", language)
			if remote := stemma(text, "tag", "--lang", language, "--server", a.Address); remote != local || local.status != 0 || local.stdout == "" {
				t.Errorf("tag gave\n%+v\nand with --server\n%+v", local, remote)
			}
		})
	}
}
