// Package czech grows a full-form lexicon in the conventions of the Czech
// Academic Corpus. Each lemma gets the paradigm that a frequency list attests,
// as judged by a model that learned from the lemmas whose forms are known.
package czech

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	//go:embed rules.txt
	rulesText string
	//go:embed paradigms.txt
	paradigmsText string
	//go:embed closed.txt
	closedText string
	//go:embed names.txt
	namesText string
)

// A grammar is the data files, parsed. They are part of the program, so a
// fault in them is a panic.
type grammar struct {
	rules     map[string]*rule
	tables    map[string][]string
	sets      map[string]set
	paradigms []*paradigm
	irregular []*paradigm
	// closed are the lines of closed.txt that list words.
	closed    [][]string
	nameTypes map[string]string
}

type rule struct {
	patterns     []*regexp.Regexp
	replacements []string
	// results remembers what became of the last letters of stems.
	results map[string]ruleResult
}

type ruleResult struct {
	text string
	ok   bool
}

type set struct {
	table string
	cells [][]ending
}

// An ending is how a form is made from a stem.
type ending struct {
	rules, letters string
	isLemma        bool
	// variant is the last position of the tag.
	variant byte
	// needs is 0, ? or !.
	needs byte
}

type paradigm struct {
	// id numbers the regular paradigms, and is -1 for the others.
	id         int
	name, upos string
	pattern    *regexp.Regexp
	parts      []part
}

// A part is a set with its parameter filled in, and the way to its stem.
type part struct {
	stem     ending
	optional bool
	cells    []cell
}

type cell struct {
	tags    []string
	endings []ending
}

var letterClasses = strings.NewReplacer(
	"C", "[bcčdďfghjklmnňpqrřsštťvwxzž]", "V", "[aáeéěiíoóuúůyý]",
	"^P", "^(?:do|na|nade?|o|obe?|ode?|po|pode?|pro|pře|přede?|při|roze?|se?|u|ve?|vy|vze?|ze?|za|zne|spolu){0,3}?")

// lines yields the fields of each line that is not a comment.
func lines(text string) (all [][]string) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0][0] != '#' {
			all = append(all, fields)
		}
	}
	return all
}

func parseGrammar() *grammar {
	g := &grammar{rules: map[string]*rule{}, tables: map[string][]string{}, sets: map[string]set{}, nameTypes: map[string]string{}}
	for _, f := range lines(rulesText) {
		if g.rules[f[0]] == nil {
			g.rules[f[0]] = &rule{results: map[string]ruleResult{}}
		}
		r := g.rules[f[0]]
		if f[2] == "0" {
			f[2] = ""
		}
		r.patterns, r.replacements = append(r.patterns, regexp.MustCompile(letterClasses.Replace(f[1]))), append(r.replacements, f[2])
	}
	for _, f := range lines(namesText) {
		for _, name := range f[1:] {
			g.nameTypes[name] = f[0]
		}
	}
	all := lines(paradigmsText + closedText)
	for _, f := range all {
		switch f[0] {
		case "table":
			g.tables[f[1]] = f[2:]
		case "set":
			s := set{table: f[2]}
			for _, c := range f[3:] {
				s.cells = append(s.cells, parseEndings(c))
			}
			if len(s.cells) != len(g.tables[s.table]) {
				panic(fmt.Sprintf("set %s has %d cells and its table %d", f[1], len(s.cells), len(g.tables[s.table])))
			}
			g.sets[f[1]] = s
		}
	}
	for _, f := range all {
		switch f[0] {
		case "paradigm":
			g.paradigms = append(g.paradigms, g.parseParadigm(len(g.paradigms), f[1], f[2:]))
		case "irregular":
			g.irregular = append(g.irregular, g.parseParadigm(-1, f[2], f[1:]))
		case "word", "plain":
			g.closed = append(g.closed, f)
		}
	}
	return g
}

func (g *grammar) parseParadigm(id int, name string, fields []string) *paradigm {
	p := &paradigm{id: id, name: name, upos: fields[0], pattern: regexp.MustCompile(letterClasses.Replace(fields[1]))}
	for _, text := range fields[2:] {
		p.parts = append(p.parts, g.parsePart(text))
	}
	return p
}

func (g *grammar) parsePart(text string) part {
	if column, forms, ok := strings.Cut(text, "="); ok {
		return part{stem: ending{letters: "^"}, cells: []cell{{expandColumn(column), parseEndings(forms)}}}
	}
	text, stem, _ := strings.Cut(text, ":")
	name, parameter, _ := strings.Cut(text, ".")
	name, optional := strings.CutSuffix(name, "?")
	s, ok := g.sets[name]
	if !ok {
		panic("there is no set " + name)
	}
	p := part{stem: parseEnding(stem), optional: optional}
	for i, endings := range s.cells {
		p.cells = append(p.cells, cell{expandColumn(strings.ReplaceAll(g.tables[s.table][i], "%", parameter)), endings})
	}
	return p
}

func parseEndings(text string) (endings []ending) {
	if text != "-" {
		for e := range strings.SplitSeq(text, "/") {
			endings = append(endings, parseEnding(e))
		}
	}
	return endings
}

func parseEnding(text string) ending {
	e := ending{isLemma: text == "=", variant: '-'}
	if n := len(text) - 1; n >= 0 && (text[n] == '?' || text[n] == '!') {
		text, e.needs = text[:n], text[n]
	}
	if n := len(text) - 1; n >= 0 && '1' <= text[n] && text[n] <= '9' {
		text, e.variant = text[:n], text[n]
	}
	e.letters = strings.TrimLeftFunc(text, unicode.IsUpper)
	e.rules, e.letters = text[:len(text)-len(e.letters)], strings.TrimPrefix(e.letters, "0")
	return e
}

// tagLength is the number of positions of a Prague tag.
const tagLength = 15

// expandColumn returns the tags of a table's column.
func expandColumn(column string) (tags []string) {
	for pattern := range strings.SplitSeq(column, ",") {
		before, rest, ok := strings.Cut(pattern, "[")
		if !ok {
			tags = append(tags, padTag(pattern))
			continue
		}
		letters, after, _ := strings.Cut(rest, "]")
		for _, letter := range letters {
			tags = append(tags, expandColumn(before+string(letter)+after)...)
		}
	}
	return tags
}

func padTag(tag string) string {
	return strings.ReplaceAll(tag, ";", ",") + strings.Repeat("-", tagLength-len(tag))
}

// rewrite applies a rule to text.
func (r *rule) rewrite(text string) (string, bool) {
	for i, pattern := range r.patterns {
		if match := pattern.FindStringSubmatchIndex(text); match != nil {
			return string(pattern.ExpandString([]byte(text[:match[0]]), r.replacements[i], text, match)) + text[match[1]:], true
		}
	}
	return text, false
}

// lastLetters splits a word before its last n letters.
func lastLetters(word string, n int) (start, end string) {
	at := len(word)
	for ; at > 0 && n > 0; at-- {
		if word[at-1]&0xc0 != 0x80 {
			n--
		}
	}
	return word[:at], word[at:]
}

// inflect makes a form of stem. It reports false if one of the rules fails.
func (g *grammar) inflect(lemma, stem string, e ending) (string, bool) {
	if e.isLemma {
		return lemma, true
	}
	for i := range len(e.rules) {
		r := g.rules[e.rules[i:i+1]]
		start, end := lastLetters(stem, 5)
		result, ok := r.results[end]
		if !ok {
			result.text, result.ok = r.rewrite(end)
			r.results[end] = result
		}
		if !result.ok {
			return "", false
		}
		stem = start + result.text
	}
	return join(stem, e.letters), true
}

// join spells a stem and an ending as one word.
func join(stem, letters string) string {
	if stem == "" || letters == "" {
		return stem + letters
	}
	start, last := lastLetters(stem, 1)
	if rest, ok := strings.CutPrefix(letters, "y"); ok && strings.Contains("čďjňřšťž", last) {
		letters = "i" + rest
	}
	if hard, soft := hardDentals[last]; soft {
		if rest, ok := strings.CutPrefix(letters, "e"); ok {
			letters = "ě" + rest
		}
		if strings.HasPrefix(letters, "ě") || strings.HasPrefix(letters, "i") || strings.HasPrefix(letters, "í") {
			return start + hard + letters
		}
	}
	if rest, ok := strings.CutPrefix(letters, "ě"); ok && !strings.Contains("bdfmnptv", last) {
		letters = "e" + rest
	}
	return stem + letters
}

var hardDentals = map[string]string{"ď": "d", "ť": "t", "ň": "n"}
