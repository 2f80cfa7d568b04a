#!/usr/bin/env bash
# Scores the tagger on the lemma rows of a table of reported faults, and fails
# below 90%. The columns are language, task, sentence, token number and lemmas.
#
#   lemma_cases.sh STEMMA CASES
set -euo pipefail
stemma=$1 cases=$2 right=0 total=0

while IFS=$'\t' read -r language _ sentence token lemmas _; do
  lemma=$("$stemma" tag --lang "$language" --input horizontal <<<"$sentence" | awk -F'\t' -v id="$token" '$1 == id { print $3 }')
  total=$((total + 1))
  if [[ "|$lemmas|" == *"|$lemma|"* ]]; then
    right=$((right + 1))
  else
    echo "$sentence: got $lemma, want $lemmas"
  fi
done < <(awk -F'\t' '$2 == "lemma"' "$cases")

echo "$right of $total lemmas are right"
((total > 0 && 10 * right >= 9 * total))
