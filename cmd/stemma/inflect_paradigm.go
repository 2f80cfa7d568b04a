package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/morph"
)

// columnFeature heads the columns of a paradigm, as in most grammars.
const columnFeature = "Number"

// drawParadigm draws a grid for each word that the item's lemma can be.
func drawParadigm(r *rows, item *morph.InflectItem, forms []morph.Inflection) {
	if len(forms) == 0 {
		r.data = fmt.Appendf(r.data, "%s  (none)\n\n", item.Lemma)
	}
	word := func(f morph.Inflection) string { return strings.TrimSpace(cmp.Or(f.Lemma, item.Lemma) + "  " + f.UPOS) }
	for _, title := range distinct(forms, word) {
		own := slices.DeleteFunc(slices.Clone(forms), func(f morph.Inflection) bool { return word(f) != title })
		shared, cells := paradigmCells(own)
		if len(shared) > 0 {
			title += "|" + shared.String()
		}
		sources := distinct(own, func(f morph.Inflection) string { return string(f.Source) })
		r.data = fmt.Appendf(r.data, "%s  (%s)\n", title, strings.Join(sources, ", "))
		r.data = append(new(aligner).align(r.data, gridTSV(cells)), '\n')
	}
}

// A cell places a form in the grid.
type cell struct{ row, column, form string }

// paradigmCells labels each form with the features that set it apart, and
// returns the others as shared.
func paradigmCells(forms []morph.Inflection) (shared morph.Features, cells []cell) {
	features := make([]morph.Features, len(forms))
	for i, f := range forms {
		// Features that do not parse leave the form labelled by its XPOS.
		features[i], _ = morph.ParseFeatures(f.Feats)
	}
	for _, feature := range features[0] {
		if !slices.ContainsFunc(features, func(fs morph.Features) bool { return !slices.Contains(fs, feature) }) {
			shared = append(shared, feature)
		}
	}
	for i, f := range forms {
		own := slices.DeleteFunc(slices.Clone(features[i]), func(f morph.Feature) bool { return slices.Contains(shared, f) })
		c := cell{row: own.With(columnFeature, "").String(), column: own.Get(columnFeature), form: f.Form}
		if len(features[i]) == 0 {
			c.row = f.XPOS
		}
		cells = append(cells, c)
	}
	return shared, cells
}

func gridTSV(cells []cell) string {
	columns := distinct(cells, func(c cell) string { return c.column })
	variants := map[cell][]string{}
	for _, c := range cells {
		if place := (cell{row: c.row, column: c.column}); !slices.Contains(variants[place], c.form) {
			variants[place] = append(variants[place], c.form)
		}
	}
	var tsv strings.Builder
	if len(columns) > 1 {
		tsv.WriteString("\t" + strings.Join(columns, "\t") + "\n")
	}
	for _, row := range distinct(cells, func(c cell) string { return c.row }) {
		tsv.WriteString(row)
		for _, column := range columns {
			tsv.WriteString("\t" + strings.Join(variants[cell{row: row, column: column}], ", "))
		}
		tsv.WriteByte('\n')
	}
	return tsv.String()
}

// distinct returns the keys of values, each once, in the order of first use.
func distinct[T any](values []T, key func(T) string) []string {
	var keys []string
	for _, v := range values {
		if k := key(v); !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	return keys
}
