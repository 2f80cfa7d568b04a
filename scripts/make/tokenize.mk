.PHONY: packs-tokenize accuracy-tokenize compare-tokenize bench-tokenize crosscheck-conll18

packs: packs-tokenize
accuracy: accuracy-tokenize
bench: bench-tokenize
crosscheck: crosscheck-conll18

packs-tokenize: packs-analyze
	for lang in cs de en; do go run ./scripts/packs/tokenize $(DATA) $$lang packs/$$lang/data || exit; done

accuracy-tokenize: build
	$(STEMMA) eval tag --raw --lang cs --min Tokens=99.95,Sentences=99.5,Words=99.95 $(DATA)/treebanks/cs_cac/dev.conllu.gz
	$(STEMMA) eval tag --raw --lang de --min Tokens=99.8,Sentences=96.3,Words=99.8 $(DATA)/treebanks/de_gsd/dev.conllu.gz
	$(STEMMA) eval tag --raw --lang en --min Tokens=99.6,Sentences=88.7,Words=99.35 $(DATA)/treebanks/en_ewt/dev.conllu.gz

# Scores the shipped tokenisers and the peer on the test sets.
compare-tokenize: build
	$(PYTHON) scripts/bench/tokenizer.py test $(STEMMA) $(DATA) $(UDPIPE)

bench-tokenize: build
	$(PYTHON) scripts/bench/tokenizer.py speed $(STEMMA) $(DATA) $(UDPIPE)

crosscheck-conll18: build
	$(PYTHON) scripts/crosscheck/conll18.py $(STEMMA) lang=cs $(DATA)/treebanks/cs_cac/dev.conllu.gz
	$(PYTHON) scripts/crosscheck/conll18.py $(STEMMA) lang=de $(DATA)/treebanks/de_gsd/dev.conllu.gz
	$(PYTHON) scripts/crosscheck/conll18.py $(STEMMA) lang=en $(DATA)/treebanks/en_ewt/dev.conllu.gz
