package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/packs/de"
)

// trainToy runs a task whose component is named after its first argument. It
// returns the pack that the trainer was given, or nil if it never ran.
func trainToy(args ...string) (given *pack.Pack, stderr string, err error) {
	cmd := trainCommand(&cobra.Command{SilenceUsage: true}, func(_ context.Context, t training, names []string) ([]pack.Component, error) {
		given = t.pack
		t.progress("counting", 1, 2)
		t.progress("counting", 2, 2)
		return []pack.Component{{Name: names[0], Files: map[string][]byte{"toy.bin": []byte(names[0])}}}, nil
	})
	var log strings.Builder
	cmd.SetArgs(args)
	cmd.SetErr(&log)
	err = cmd.Execute()
	return given, log.String(), err
}

func TestTrainAddsToAPack(t *testing.T) {
	out := filepath.Join(t.TempDir(), "pack")
	_, stderr, err := trainToy("--out", out, "--base", "de", "first")
	if want := "counting\nwrote first to pack " + out + " (language de)\n"; err != nil || stderr != want {
		t.Fatalf("got %q, %v; want %q", stderr, err, want)
	}
	given, _, err := trainToy("--out", out, "second")
	if err != nil || given.Language != "de" || !given.Has("first") {
		t.Fatalf("the second trainer got %+v, %v", given, err)
	}
	p, err := pack.Open(out)
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Sorted(slices.Values(append(de.Pack().ComponentNames(), "first", "second")))
	if got := p.ComponentNames(); !slices.Equal(got, want) {
		t.Errorf("components %v, want %v", got, want)
	}
}

func TestTrainRefusesABadOutBeforeTraining(t *testing.T) {
	czech, occupied := t.TempDir(), t.TempDir()
	notes := filepath.Join(occupied, "notes.txt")
	if err := os.WriteFile(notes, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := pack.Update(czech, "cs"); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"holds other files":       {"--out", occupied},
		"cannot hold a pack":      {"--out", notes},
		"for language cs, not fi": {"--out", czech, "--lang", "fi"},
		"choose cs, de or en":     {"--out", czech, "--base", "fi"},
		`"out" not set`:           {},
	} {
		if given, _, err := trainToy(append(args, "toy")...); given != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: trained %t, error %v; want %q", args, given != nil, err, want)
		}
	}
}
