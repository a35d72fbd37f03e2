package dmn

import (
	"slices"
	"strings"
)

// A base collects the parts of the generated knowledge file.
type base struct {
	title, about string
	goals        []string
	facts        []*baseFact
	factsByName  map[string]*baseFact
	tableNames   map[string]bool
	frames       []baseFrame
	functions    []function
	// functionOwners holds the node that first called each function, by name.
	functionOwners map[string]*node
}

// A keyValue is a key and the TOML of its value.
type keyValue struct{ key, value string }

// A baseFact is a fact of the generated base.
type baseFact struct {
	name, label string
	keys        []keyValue
	// questionType is set for a question. Its keys are derived last, when its type is fully inferred.
	questionType *dataType
	// table, if not nil, is written after the fact, which is its last conclusion.
	table *baseTable
	// owner is the node that needs the fact. It is nil for an undeclared input.
	owner *node
}

type baseFrame struct{ name, fields string }

type baseTable struct {
	name, title string
	columns     []baseColumn
}

type baseColumn struct {
	header string
	// conclusion is the name of the concluded fact, or "".
	conclusion string
	cells      []string // by rule; "" matches anything
}

func (t *baseTable) addIfUsed(column baseColumn) {
	if slices.ContainsFunc(column.cells, func(cell string) bool { return cell != "" }) {
		t.columns = append(t.columns, column)
	}
}

func (b *base) addFact(fact *baseFact) {
	b.facts = append(b.facts, fact)
	b.factsByName[fact.name] = fact
}

// addTable adds table after the last fact.
func (b *base) addTable(table *baseTable) {
	table.name = makeUnique(toIdentifier(table.title), "_", func(name string) bool { return b.tableNames[name] })
	b.tableNames[table.name] = true
	b.facts[len(b.facts)-1].table = table
}

// addFunction adds a function that is named after title, unless an equal one exists, and returns its name.
func (b *base) addFunction(title string, parameters []string, code string, owner *node) string {
	name := makeUnique(toIdentifier(title), "_", func(name string) bool {
		return isReservedFunctionName(name) || slices.ContainsFunc(b.functions, func(other function) bool {
			return other.name == name && (other.formula != code || !slices.Equal(other.parameters, parameters))
		})
	})
	if b.functionOwners[name] == nil {
		b.functions = append(b.functions, function{name, parameters, code})
		b.functionOwners[name] = owner
	}
	return name
}

// addHelper adds the helper called name, if there is one, with the helpers that it calls.
func (b *base) addHelper(name string, owner *node) {
	hasName := func(f function) bool { return f.name == name }
	index := slices.IndexFunc(helpers, hasName)
	if index < 0 || slices.ContainsFunc(b.functions, hasName) {
		return
	}
	b.functions = append(b.functions, helpers[index])
	b.functionOwners[name] = owner
	for _, word := range strings.FieldsFunc(helpers[index].formula, isSeparator) {
		b.addHelper(word, owner)
	}
}
