package czech

import (
	"strings"

	"github.com/stemma-nlp/stemma/morph"
)

// positionFeats are the features of each value of each position of a tag.
var positionFeats = [tagLength]map[byte]string{
	2: {
		'M': "Animacy=Anim|Gender=Masc", 'I': "Animacy=Inan|Gender=Masc", 'F': "Gender=Fem", 'N': "Gender=Neut", 'Y': "Gender=Masc",
		'Z': "Gender=Masc,Neut", 'H': "Gender=Fem,Neut", 'Q': "Gender=Fem,Neut", 'T': "Animacy=Inan|Gender=Fem,Masc",
	},
	3:  {'S': "Number=Sing", 'P': "Number=Plur", 'D': "Number=Dual", 'W': "Number=Plur,Sing"},
	4:  {'1': "Case=Nom", '2': "Case=Gen", '3': "Case=Dat", '4': "Case=Acc", '5': "Case=Voc", '6': "Case=Loc", '7': "Case=Ins"},
	5:  {'M': "Gender[psor]=Masc", 'F': "Gender[psor]=Fem", 'Z': "Gender[psor]=Masc,Neut"},
	6:  {'S': "Number[psor]=Sing", 'P': "Number[psor]=Plur"},
	7:  {'1': "Person=1", '2': "Person=2", '3': "Person=3"},
	8:  {'P': "Tense=Pres", 'F': "Tense=Fut", 'R': "Tense=Past"},
	9:  {'1': "Degree=Pos", '2': "Degree=Cmp", '3': "Degree=Sup"},
	10: {'A': "Polarity=Pos", 'N': "Polarity=Neg"},
	11: {'A': "Voice=Act", 'P': "Voice=Pass"},
}

// classFeats are the features of the first two positions.
var classFeats = map[string]string{
	"AC": "Degree=Pos|Variant=Short",
	"AG": "Aspect=Imp|Tense=Pres|VerbForm=Part|Voice=Act",
	"AU": "Poss=Yes",
	"P7": "Variant=Short",
	"PH": "Variant=Short",
	"VB": "Mood=Ind|VerbForm=Fin",
	"Vc": "Mood=Cnd|VerbForm=Fin",
	"Ve": "Tense=Pres|VerbForm=Conv|Voice=Act",
	"Vf": "VerbForm=Inf",
	"Vi": "Mood=Imp|VerbForm=Fin",
	"Vp": "VerbForm=Part",
	"Vs": "Degree=Pos|Variant=Short|VerbForm=Part",
}

// featsOf returns the features of a tag, with the lexical ones that it does not give.
func featsOf(upos, xpos, lexical string) string {
	all := []string{classFeats[xpos[:2]], lexical}
	for i, values := range positionFeats {
		all = append(all, values[xpos[i]])
	}
	var feats morph.Features
	for feature := range strings.FieldsFuncSeq(strings.Join(all, "|"), func(r rune) bool { return r == '|' }) {
		name, value, _ := strings.Cut(feature, "=")
		feats = feats.With(name, value)
	}
	if xpos[0] == 'N' || upos == "DET" {
		feats = feats.With("Polarity", "").With("Degree", "")
	}
	return feats.String()
}
