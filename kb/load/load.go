// Package load builds a [kb.Base] from TOML files, and reports all of their errors at once.
//
// Loading runs five passes in order. Each is a type with a run method over the shared loader state:
//
//  1. resolvePass reads the included files, collects frame and function declarations, and resolves
//     inheritance.
//  2. declarePass creates the frames, and a fact for each declaration, variant, problem, relation
//     and model.
//  3. typePass infers the types that are not declared, and derives each fact's domain and format.
//  4. lowerPass parses and type-checks the formulas. Tables become rules, a question group's "when"
//     joins those of its facts, and relations are stratified.
//  5. validatePass rejects dependency cycles and inconsistent units.
//
// A scope resolves the names in a formula, and each construct has a small parser built on one, such
// as ruleParser or chartParser. [RegisterJobKey] adds a new source of values to the language.
package load

import (
	"idss/kb"
	"idss/kb/syntax"
)

// Limits on a base.
const (
	MaxSourceBytes = 16 << 20 // including included files
	MaxFiles       = 200
	MaxFacts       = 200_000   // counting a frame's facts once for each owner
	MaxRules       = 1_000_000 // counted likewise, and once for each conclusion
	// MaxFormulaBytes limits the formula text that is parsed, counting each use of a frame or a
	// function.
	MaxFormulaBytes = 2 * MaxSourceBytes
	MaxFormulaNodes = 5_000_000 // in all formulas, counted likewise
)

// Load loads the base in sourceRoot. If the base has errors, Load returns all of them as a
// [syntax.ErrorList].
func Load(sourceRoot kb.SourceRoot) (*kb.Base, error) {
	return newLoader(sourceRoot).loadBase()
}

func (l *loader) loadBase() (*kb.Base, error) {
	document, err := l.parseFile(l.base.SourceRoot.MainFile)
	if err != nil {
		return nil, err
	}
	if document != nil {
		l.runPasses(document)
	}
	if len(l.diagnostics) > 0 {
		return nil, l.sortDiagnostics()
	}
	return l.base, nil
}

// Open loads the base whose main file is at the path file. The base can read nothing outside that
// file's directory.
func Open(file string) (*kb.Base, error) {
	sourceRoot, err := kb.OpenSourceRoot(file)
	if err != nil {
		return nil, err
	}
	return Load(sourceRoot)
}

func (l *loader) runPasses(document *syntax.Node) {
	root := resolvePass{l}.run(document)
	if root == nil {
		return
	}
	declarePass{l}.run(root)
	typePass{l}.run()
	isComplete := lowerPass{l}.run(root.sections)
	if isComplete {
		validatePass{l}.run()
	}
}
