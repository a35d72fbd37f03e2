// Package dmn translates DMN models, of versions 1.1 to 1.5, to knowledge files.
//
// Reading converts each boxed expression to the syntax tree of its FEEL equivalent. Translating gives
// every expression a static type, and the text of a formula. An input becomes a question, a decision
// becomes a fact with a formula or a table, and a business knowledge model becomes a function or is
// expanded at each call. Nothing is evaluated here.
//
// A decision that has no exact translation is skipped, with those that depend on it. The types of
// undeclared inputs are inferred from their uses, so a model is translated until no type changes.
package dmn

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/exchange"
	"idss/kb/exchange/feel"
	"idss/kb/load"
	"idss/kb/syntax"
)

// A Translation is the knowledge file for a model.
type Translation struct {
	// Content is nil if no decision could be translated.
	Content                      []byte
	QuestionCount, DecisionCount int
	Skipped                      []exchange.SkippedItem
	// Files holds the paths of the files that were read.
	Files []string
}

// Translate translates the model called name in files, from which it also reads any imports. Errors
// name the files as if they were in directory.
func Translate(files fs.FS, directory, name string) (*Translation, error) {
	reader := &modelReader{files: files, directory: directory}
	if err := reader.readModels(name); err != nil {
		return nil, err
	}
	state := &inference{inputTypes: map[inputKey]*dataType{}, needsSeparateFact: map[*node]bool{}}
	state.importedNames = map[string]bool{}
	for _, imported := range reader.models[1:] {
		for _, n := range imported.nodes {
			state.importedNames[n.getTitle()] = true
		}
	}
	t, content, err := translateUntilLoaded(reader.models[0], state)
	if err != nil {
		return nil, err
	}
	translation := &Translation{Content: content, Skipped: t.listSkipped(reader.models)}
	if content == nil && translation.Skipped == nil {
		translation.Skipped = listDefinitions(reader.models[0])
	}
	for _, m := range reader.models {
		translation.Files = append(translation.Files, reader.formatPath(m.path))
	}
	for _, fact := range t.base.facts {
		switch {
		case fact.questionType != nil:
			translation.QuestionCount++
		case t.factNames[fact.owner] == fact.name:
			translation.DecisionCount++
		}
	}
	return translation, nil
}

// maxPasses limits the passes that infer types, and those that skip what does not load.
const maxPasses = 100

// translateUntilLoaded returns the last pass over m, and its file, which loads. A decision whose
// translation does not load, for instance because it exceeds a limit, is skipped for that reason.
func translateUntilLoaded(m *model, state *inference) (*translator, []byte, error) {
	t := translateModel(m, state, map[*node]*failure{})
	for pass := 1; t.needsAnotherPass; pass++ {
		if pass == maxPasses {
			return nil, nil, catalog.NewError(catalog.DMNUnknownType)
		}
		t = translateModel(m, state, map[*node]*failure{})
	}
	for pass := 1; ; pass++ {
		if len(t.failures) > 0 { // omit the facts that a decision added before it failed
			t = translateModel(m, state, maps.Clone(t.failures))
		}
		if t.base.goals == nil {
			return t, nil, nil
		}
		text, sections := t.base.format()
		const fileName = "model.toml"
		_, err := load.Load(kb.SourceRoot{FS: fstest.MapFS{fileName: {Data: []byte(text)}}, MainFile: fileName})
		if err == nil {
			return t, []byte(text), nil
		}
		if !t.skipUnloadable(err, sections) || pass == maxPasses {
			return nil, nil, catalog.NewError(catalog.DMNDoesNotLoad.Fill(err.Error()))
		}
	}
}

// skipUnloadable records a failure for the owner of each section in which loading reported an
// error, and reports whether there is one.
func (t *translator) skipUnloadable(err error, sections []section) (hasSkipped bool) {
	diagnostics, _ := errors.AsType[syntax.ErrorList](err)
	for _, diagnostic := range diagnostics {
		index, _ := slices.BinarySearchFunc(sections, diagnostic.Span.From+1, func(s section, offset int) int { return s.offset - offset })
		if index > 0 && sections[index-1].owner != nil && t.failures[sections[index-1].owner] == nil {
			t.failures[sections[index-1].owner] = &failure{catalog.DMNDoesNotLoad.Fill(diagnostic.Message)}
			hasSkipped = true
		}
	}
	return hasSkipped
}

// listSkipped returns the nodes of models that have failed or that no fact can hold, and the business
// knowledge models in other languages.
func (t *translator) listSkipped(models []*model) (skipped []exchange.SkippedItem) {
	for _, m := range models {
		for _, n := range m.nodes {
			cause := t.failures[n]
			if result, isTranslated := t.main.values[n]; isTranslated && m == t.model && n.logic != nil {
				cause = catchFailure(result.requireFact)
			}
			if n.tag == knowledgeTag && (m == t.model || t.isRead[n]) {
				cause = findForeignLogic(n.logic)
			}
			if cause != nil {
				skipped = append(skipped, exchange.SkippedItem{Name: n.getTitle(), Reason: cause.reason})
			}
		}
	}
	return skipped
}

// listDefinitions returns the elements of m, a model with no decisions, as skipped items.
func listDefinitions(m *model) (skipped []exchange.SkippedItem) {
	for _, e := range m.root.listChildren("itemDefinition", inputTag, decisionTag, knowledgeTag) {
		skipped = append(skipped, exchange.SkippedItem{Name: e.getName(), Reason: catalog.DMNUnused})
	}
	return skipped
}

// findForeignLogic returns a failure if logic, which may be nil, has a part in another language.
func findForeignLogic(logic *feel.Node) (cause *failure) {
	logic.Contains(func(node *feel.Node) bool {
		if foreign, isForeign := node.Embedded.(foreignLogic); isForeign {
			cause = &failure{catalog.DMNForeignLanguage.Fill(foreign.language)}
		}
		return cause != nil
	})
	return cause
}
