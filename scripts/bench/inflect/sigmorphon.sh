#!/usr/bin/env bash
# Trains on each language of SIGMORPHON 2017 task 1 alone, and prints a row of
# accuracies for each setting. Packs that are in OUT already are kept.
#
# usage: [LANGUAGES=...] [SETTINGS=...] [SPLIT=dev] sigmorphon.sh STEMMA DATA OUT [TRAIN FLAG...]
set -euo pipefail
stemma=$1 data=$2/inflection/sigmorphon2017 out=$3
shift 3
languages=${LANGUAGES:-arabic catalan czech english finnish german hungarian navajo russian spanish turkish}

echo "setting $languages mean"
for setting in ${SETTINGS:-high medium low}; do
	for language in $languages; do
		pack=$out/$language-$setting
		[ -s "$pack/NOTICE" ] || "$stemma" train inflect "$@" --lang "$language" --out "$pack" "$data/$language-train-$setting"*
		"$stemma" eval inflect --pack "$pack" "$data/$language-${SPLIT:-uncovered-test}"
	done | awk -v row="$setting" '$1 == "all" { row = row sprintf(" %.1f", $3); sum += $3; n++ } END { printf "%s %.2f\n", row, sum / n }'
done
