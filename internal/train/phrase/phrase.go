// Package phrase makes the pack component that inflects phrases and names.
package phrase

import (
	"fmt"
	"io"

	"github.com/stemma-nlp/stemma/inference/inflect/phrase"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// Compile checks the grammar at path, and returns it as a component.
func Compile(path string) (pack.Component, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return pack.Component{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return pack.Component{}, fmt.Errorf("%s: %w", textfile.Name(path), err)
	}
	if _, err := phrase.Parse(data, path); err != nil {
		return pack.Component{}, err
	}
	return pack.Component{Name: phrase.Component, Files: map[string][]byte{phrase.GrammarFile: data}}, nil
}
