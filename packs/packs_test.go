package packs_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stemma-nlp/stemma/inference"
)

// Embedded packs skip their checksums when they run, so they are checked here.
func TestShippedPacksAreWhole(t *testing.T) {
	for _, language := range []string{"cs", "de", "en"} {
		dir := filepath.Join(language, "data")
		p, err := inference.OpenPack(dir)
		if err != nil {
			t.Fatal(err)
		}
		files := 0
		for _, name := range p.ComponentNames() {
			c, err := p.Component(name)
			if err != nil || len(c.Credits) == 0 {
				t.Errorf("%s's %s has %d credits, error %v", language, name, len(c.Credits), err)
			}
			files += len(c.Files)
		}
		if entries, _ := os.ReadDir(dir); len(entries) != files+2 {
			t.Errorf("%s holds %d files, want a manifest, a notice and the manifest's %d", dir, len(entries), files)
		}
	}
}
